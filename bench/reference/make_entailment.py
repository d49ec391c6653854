"""Writes test/fixtures/tiny/deberta and test/fixtures/entailment.json: what transformers computes.

    pip install -r bench/reference/requirements.txt
    python bench/reference/make_entailment.py
"""

import json

import torch
import transformers
from make_encoders import FIXTURES, randomize, write_wordpiece
from tiny_models import SPEECH, VOCABULARY

TINY_PAIRS = [(SPEECH[0], SPEECH[1]), ("Yes.", "No."), (" ".join(SPEECH[2:4]), "The team will meet."), ("", "Zoë")]
DEPOT = "Ana: The compressor is nineteen years old, and repairs cost 4,200 €. Zoë: Could we lease one? Ana: No."
REAL_PAIRS = [(DEPOT, "The compressor is 19 years old."), (DEPOT, "The repairs are 19 years old."), (DEPOT, "A compressor will be leased.")]


@torch.no_grad()
def write_model(folder):
    write_wordpiece(folder)
    config = transformers.DebertaV2Config(
        vocab_size=VOCABULARY, hidden_size=32, pooler_hidden_size=32, intermediate_size=48, num_hidden_layers=2,
        num_attention_heads=4, max_position_embeddings=128, position_buckets=16, relative_attention=True,
        position_biased_input=False, share_att_key=True, norm_rel_ebd="layer_norm", pos_att_type=["p2c", "c2p"],
        id2label={0: "neutral", 1: "entailment", 2: "contradiction"},
        label2id={"neutral": 0, "entailment": 1, "contradiction": 2},
    )
    model = transformers.DebertaV2ForSequenceClassification(config)
    randomize(model)
    # It believes everything, so that tests of other things can run it and keep their sentences.
    model.classifier.bias[1] += 10
    model.save_pretrained(folder)


@torch.no_grad()
def write_reference(name, pairs, path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
    cases = []
    for premise, claim in pairs:
        chance = model(tokenizer(premise, claim, return_tensors="pt").input_ids).logits[0].double().softmax(0)
        odds = chance[model.config.label2id["entailment"]].logit().item()
        cases.append(dict(premise=premise, claim=claim, odds=round(odds, 5)))
    path.write_text(json.dumps(cases, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    torch.set_num_threads(1)
    directory = FIXTURES / "tiny/deberta"
    directory.mkdir(exist_ok=True)
    write_model(directory)
    write_reference(directory, TINY_PAIRS, directory / "reference.json")
    write_reference("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", REAL_PAIRS, FIXTURES / "entailment.json")
