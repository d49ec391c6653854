"""Usage: time_torch.py WORK INPUTS. Each work loads its model and returns what is to be timed."""
import json
import sys
import time

import torch
from peft import LoraConfig, get_peft_model
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, BartForConditionalGeneration


def load_bart(work):
    return BartForConditionalGeneration.from_pretrained(work["directory"], dtype=torch.float32).eval()


def generating(model, prompts, written, **options):
    ids = torch.tensor(prompts)
    return lambda: model.generate(
        ids, attention_mask=torch.ones_like(ids), min_new_tokens=written, max_new_tokens=written, do_sample=False, use_cache=True, **options
    )


def bart(work):
    return generating(load_bart(work), [work["source"]], work["written"], num_beams=work["beams"], length_penalty=2.0, no_repeat_ngram_size=3)


def writer(work):
    model = AutoModelForCausalLM.from_pretrained(work["directory"], dtype=torch.float32).eval()
    return generating(model, work["prompts"], work["written"])


def lora(work):
    model = get_peft_model(load_bart(work), LoraConfig(r=work["rank"], lora_alpha=2 * work["rank"], target_modules=work["modules"]))
    optimizer = torch.optim.AdamW([weight for weight in model.parameters() if weight.requires_grad], lr=1e-4)

    def step():
        model(input_ids=torch.tensor([work["source"]]), labels=torch.tensor([work["target"]])).loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    # Training takes hundreds of steps, and the first one also claims their memory.
    step()
    return step


def retrace(work):
    model = load_bart(work).requires_grad_(False)
    config, last, traced = model.config, model.model.decoder.layers[-1].encoder_attn, {}

    def attend_in_the_open(hidden, key_value_states, **_):
        """Every other layer keeps the fused kernel. This one's weights are the only leaf, so the backward pass stops here."""
        heads = lambda x: x.unflatten(-1, (last.num_heads, -1)).transpose(1, 2)
        scores = heads(last.q_proj(hidden)) @ heads(last.k_proj(key_value_states)).mT * last.scaling
        traced["weights"] = scores.masked_fill(traced["padding"][:, None, None], -1e9).softmax(-1).requires_grad_()
        mixed = traced["weights"] @ heads(last.v_proj(key_value_states))
        return last.out_proj(mixed.transpose(1, 2).flatten(2)), traced["weights"]

    last.forward = attend_in_the_open
    padded = lambda rows: pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=config.pad_token_id)

    def run():
        for batch in work["batches"]:
            source, target = (padded([window[side] for window in batch]) for side in ("source", "target"))
            traced["padding"], real = source == config.pad_token_id, target != config.pad_token_id
            shifted = model.prepare_decoder_input_ids_from_labels(target)
            hidden = model.model(source, ~traced["padding"], decoder_input_ids=shifted, use_cache=False).last_hidden_state[real]
            logits = model.lm_head(hidden.detach())
            cross_entropy(logits, target[real], reduction="none")
            (hidden * model.lm_head.weight[logits.argmax(-1)]).sum().backward()
            (traced["weights"].mean(1) * traced["weights"].grad.mean(1)).mean(1)

    return run


inputs = json.load(open(sys.argv[2]))
torch.set_num_threads(inputs["threads"])
timed = {"bart": bart, "writer": writer, "lora": lora, "retrace": retrace}[sys.argv[1]](inputs[sys.argv[1]])
began = time.perf_counter()
timed()
print(json.dumps({"seconds": time.perf_counter() - began}))
