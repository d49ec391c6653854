"""Seeded random checkpoints, tokenizers and adapters, small enough to commit."""

import json

import torch
import transformers
from peft import LoraConfig, get_peft_model
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

VOCABULARY = 320
SPEECH = [
    "We agreed to ship the release on Friday.",
    "Who will send the notes to the team?",
    "I will send them after the meeting, and then start on the budget for the next release.",
    "The meeting decided that the tests are still a problem, so the team will meet again on Monday.",
    "No decision yet. Is there another action that needs an owner, or another question on the agenda?",
]
CHATML = (
    "{% for message in messages %}"
    "{{ '<|im_start|>' + message['role'] + '\\n' + message['content'] + '<|im_end|>\\n' }}"
    "{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}"
)
BART_LINEARS = ["fc1", "fc2", "k_proj", "out_proj", "q_proj", "v_proj"]
LLAMA_LINEARS = ["down_proj", "gate_proj", "k_proj", "o_proj", "q_proj", "up_proj", "v_proj"]
STORED_AS = {"bart": torch.float32, "llama": torch.float16, "smollm3": torch.bfloat16}


def write_tokenizer(name, folder):
    bart = name == "bart"
    specials = ["<s>", "<pad>", "</s>", "<unk>"] if bart else ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY, special_tokens=specials, initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(SPEECH, trainer)
    assert tokenizer.get_vocab_size() == VOCABULARY
    if bart:
        tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
        config = dict(bos_token="<s>", pad_token="<pad>", eos_token="</s>", unk_token="<unk>", model_max_length=128)
    else:
        config = dict(pad_token="<|endoftext|>", eos_token="<|im_end|>", chat_template=CHATML, model_max_length=8192)
    config |= dict(tokenizer_class="PreTrainedTokenizerFast", clean_up_tokenization_spaces=False)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "tokenizer_config.json").write_text(json.dumps(config, indent=2) + "\n")
    return transformers.PreTrainedTokenizerFast.from_pretrained(folder)


def architecture(name):
    """Sizes and constants differ from each other and from the defaults, so that reading the wrong one shows."""
    if name == "bart":
        config = transformers.BartConfig(
            vocab_size=VOCABULARY, d_model=32, max_position_embeddings=128,
            encoder_layers=2, encoder_attention_heads=4, encoder_ffn_dim=48,
            decoder_layers=2, decoder_attention_heads=4, decoder_ffn_dim=40,
        )
        return transformers.BartForConditionalGeneration(config)
    shared = dict(
        vocab_size=VOCABULARY, hidden_size=32, intermediate_size=48, max_position_embeddings=8192,
        num_attention_heads=4, num_key_value_heads=2, pad_token_id=0, bos_token_id=1, eos_token_id=2,
    )
    if name == "llama":
        config = transformers.LlamaConfig(
            **shared, num_hidden_layers=2, tie_word_embeddings=False, rms_norm_eps=1e-5,
            rope_parameters=dict(rope_type="default", rope_theta=500.0),
        )
        return transformers.LlamaForCausalLM(config)
    config = transformers.SmolLM3Config(
        **shared, num_hidden_layers=4, tie_word_embeddings=True, no_rope_layer_interval=4,
        rope_parameters=dict(rope_type="default", rope_theta=5000.0),
    )
    return transformers.SmolLM3ForCausalLM(config)


@torch.no_grad()
def random_model(name, seed):
    """The usual initial weights give flat attention and one repeated token, which would hide most mistakes."""
    model = architecture(name)
    torch.manual_seed(seed)
    for key, weight in model.named_parameters():
        if key.endswith("bias"):
            weight.normal_(0, 0.05)
        elif "norm" in key:
            weight.normal_(1, 0.2)
            if "final_layer_norm" in key:
                # With tied embeddings and a positive scale, BART would mostly predict the token it was given.
                weight *= torch.randn_like(weight).sign()
        elif "embed" in key or "shared" in key or "lm_head" in key:
            weight.normal_(0, 0.4)
        else:
            gain = 1.6 if "q_proj" in key or "k_proj" in key else 3 if "fc2" in key else 1.1
            weight.normal_(0, gain / weight.shape[1] ** 0.5)
    # Left alone, the end token would come about once in 320 steps.
    end = model.config.eos_token_id
    if name == "bart":
        model.final_logits_bias.normal_(0, 0.3)
        model.final_logits_bias[0, end] = 4
    else:
        model.lm_head.weight[end] *= 1.5
    # References are computed in fp32 from the weights as they are stored.
    for weight in model.parameters():
        weight.copy_(weight.to(STORED_AS[name]))
    model.set_attn_implementation("eager")
    return model.eval()


def write_checkpoint(name, model, folder):
    """Returns the model as read back from the folder, in fp32."""
    model.to(STORED_AS[name]).save_pretrained(folder, max_shard_size="50KB" if name == "smollm3" else "1GB")
    return type(model).from_pretrained(folder, dtype=torch.float32, attn_implementation="eager").eval()


def add_adapter(name, model, folder):
    torch.manual_seed(0)
    targets = BART_LINEARS if name == "bart" else LLAMA_LINEARS
    task = "SEQ_2_SEQ_LM" if name == "bart" else "CAUSAL_LM"
    adapted = get_peft_model(model, LoraConfig(r=4, lora_alpha=8, target_modules=targets, task_type=task))
    for key, weight in adapted.named_parameters():
        if "lora_B" in key:
            torch.nn.init.normal_(weight, 0, 0.05)
    adapted.save_pretrained(folder, save_embedding_layers=False)
    (folder / "README.md").unlink()
    # peft records a local path, and lists the targets in an order that changes from run to run.
    path = folder / "adapter_config.json"
    config = json.loads(path.read_text()) | dict(base_model_name_or_path=f"tiny/{name}", target_modules=targets)
    path.write_text(json.dumps(config, indent=2) + "\n")
    return adapted.eval()
