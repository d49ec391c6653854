"""Usage: convert_gguf.py CHECKPOINT OUT. Writes a Llama or SmolLM3 with every matrix in Q4_0, the output layer too."""
import json
import sys
from pathlib import Path

import gguf
from safetensors import safe_open

folder = Path(sys.argv[1])
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
architecture = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}[config["model_type"]]
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

out = gguf.GGUFWriter(sys.argv[2], gguf.MODEL_ARCH_NAMES[architecture])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_block_count(config["num_hidden_layers"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads["q_proj"])
out.add_head_count_kv(heads["k_proj"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])
out.add_rope_freq_base(config["rope_theta"])

added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
ids = tokenizer["model"]["vocab"] | added
tokens = sorted(ids, key=ids.get)
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("llama-bpe")
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens])
out.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])

names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
for shard in sorted(folder.glob("*.safetensors")):
    with safe_open(shard, "pt") as weights:
        for name in weights.keys():
            weight = weights.get_tensor(name).float()
            if count := heads.get(name.split(".")[-2]):
                # llama.cpp rotates neighbouring numbers, where transformers pairs the two halves of a head.
                weight = weight.unflatten(0, (count, 2, -1)).transpose(1, 2).flatten(0, 2)
            kind = gguf.GGMLQuantizationType.Q4_0 if weight.ndim == 2 else gguf.GGMLQuantizationType.F32
            out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), gguf.quantize(weight.numpy(), kind), raw_dtype=kind)

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
