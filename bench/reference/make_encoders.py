"""Writes test/fixtures/tiny/{bert,roberta} and test/fixtures/minilm.json: what sentence-transformers computes.

    pip install -r bench/reference/requirements.txt
    python bench/reference/make_encoders.py
"""

import json
import string
from pathlib import Path

import torch
import transformers
from sentence_transformers import SentenceTransformer
from tiny_models import SPEECH, VOCABULARY, write_tokenizer
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

FIXTURES = Path(__file__).resolve().parents[2] / "test/fixtures"
TEXTS = [*SPEECH[:3], "Yes.", "", "Zoë paid 12,50 € à Genève 会议 🙂", " ".join(SPEECH * 6)]


def write_wordpiece(folder):
    words = sorted({word.strip(".,?").lower() for line in SPEECH for word in line.split()})
    letters = list(string.ascii_lowercase + string.digits)
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *".,?", *letters, *["##" + letter for letter in letters], *words]
    tokenizer = Tokenizer(models.WordPiece({piece: id for id, piece in enumerate(dict.fromkeys(pieces))}))
    tokenizer.add_special_tokens(pieces[:4])
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    config = dict(tokenizer_class="PreTrainedTokenizerFast", pad_token="[PAD]", model_max_length=128)
    (folder / "tokenizer_config.json").write_text(json.dumps(config, indent=2) + "\n")


def randomize(model):
    torch.manual_seed(0)
    for key, weight in model.named_parameters():
        if key.endswith("bias"):
            weight.normal_(0, 0.05)
        elif "LayerNorm" in key:
            weight.normal_(1, 0.2)
        else:
            weight.normal_(0, 0.4 if "embeddings" in key else 1.5 / weight.shape[1] ** 0.5)


@torch.no_grad()
def write_model(name, folder):
    sizes = dict(vocab_size=VOCABULARY, hidden_size=32, intermediate_size=48, num_hidden_layers=2, num_attention_heads=4)
    if name == "bert":
        write_wordpiece(folder)
        model = transformers.BertModel(transformers.BertConfig(**sizes, max_position_embeddings=128))
    else:
        write_tokenizer("bart", folder)
        config = transformers.RobertaConfig(**sizes, max_position_embeddings=130, type_vocab_size=1, layer_norm_eps=1e-2)
        model = transformers.RobertaModel(config)
    randomize(model)
    model.save_pretrained(folder)


def write_reference(model, texts, path):
    vectors = SentenceTransformer(model, device="cpu").encode(texts, normalize_embeddings=True).tolist()
    reference = dict(texts=texts, vectors=[[round(value, 6) for value in vector] for vector in vectors])
    path.write_text(json.dumps(reference, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    torch.set_num_threads(1)
    for model_name in ["bert", "roberta"]:
        directory = FIXTURES / "tiny" / model_name
        directory.mkdir(exist_ok=True)
        write_model(model_name, directory)
        write_reference(str(directory), TEXTS, directory / "reference.json")
    write_reference("sentence-transformers/all-MiniLM-L6-v2", TEXTS[2:], FIXTURES / "minilm.json")
