"""Usage: time_ctranslate.py MODEL bart INPUTS"""
import json
import sys
import time

import ctranslate2
from tokenizers import Tokenizer

inputs = json.load(open(sys.argv[3]))
work = inputs["bart"]
tokenizer = Tokenizer.from_file(f"{work['directory']}/tokenizer.json")
translator = ctranslate2.Translator(sys.argv[1], compute_type="int8", intra_threads=inputs["threads"])
source = [tokenizer.id_to_token(token) for token in work["source"]]

began = time.perf_counter()
[result] = translator.translate_batch(
    [source],
    beam_size=work["beams"],
    min_decoding_length=work["written"],
    max_decoding_length=work["written"],
    length_penalty=2,
    no_repeat_ngram_size=3,
)
seconds = time.perf_counter() - began
assert len(result.hypotheses[0]) == work["written"], len(result.hypotheses[0])
print(json.dumps({"seconds": seconds}))
