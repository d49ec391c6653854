"""Writes test/fixtures/tiny: tiny checkpoints, and what transformers, peft and torch compute from them.

    pip install -r bench/reference/requirements.txt
    python bench/reference/make_fixtures.py
"""

import json
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tiny_models import SPEECH, add_adapter, random_model, write_checkpoint, write_tokenizer
from transformers.models.bart.modeling_bart import shift_tokens_right

FIXTURES = Path(__file__).resolve().parents[2] / "test/fixtures/tiny"
END = 2
MAX_NEW_TOKENS = 24
PROMPTS = ["Who will send it?", SPEECH[0], SPEECH[2]]
BEAM_SETTINGS = [
    dict(beams=4, minLength=0, maxLength=20, lengthPenalty=1, noRepeatNgram=0, earlyStopping=False),
    dict(beams=4, minLength=0, maxLength=20, lengthPenalty=2, noRepeatNgram=0, earlyStopping=True),
    dict(beams=4, minLength=0, maxLength=20, lengthPenalty=2, noRepeatNgram=0, earlyStopping=False),
    dict(beams=4, minLength=10, maxLength=30, lengthPenalty=2, noRepeatNgram=3, earlyStopping=True, forcedFirstToken=0),
    dict(beams=2, minLength=5, maxLength=8, lengthPenalty=0.5, noRepeatNgram=2, earlyStopping=False, forcedFirstToken=0),
    dict(beams=3, minLength=16, maxLength=40, lengthPenalty=0, noRepeatNgram=1, earlyStopping=False),
    dict(beams=1, minLength=4, maxLength=16, lengthPenalty=1, noRepeatNgram=2, earlyStopping=True),
]


def rounded(tensor, digits=6):
    """Nested lists, to so many significant digits."""
    if tensor.dim() > 0:
        return [rounded(part, digits) for part in tensor]
    return float(f"{tensor.item():.{digits}g}")


def write_json(path, value):
    path.write_text(json.dumps(value, separators=(",", ":")) + "\n")


def generate_arguments(options):
    """The arguments of `generate` that mean what these options of `beamSearch` do."""
    arguments = dict(
        num_beams=options["beams"],
        min_length=options["minLength"],
        max_length=options["maxLength"],
        no_repeat_ngram_size=options["noRepeatNgram"],
        forced_bos_token_id=options.get("forcedFirstToken"),
        forced_eos_token_id=options["endToken"],
    )
    if options["beams"] > 1:
        arguments |= dict(length_penalty=float(options["lengthPenalty"]), early_stopping=options["earlyStopping"])
    return arguments


def without_padding(sequence):
    return sequence[: sequence.index(END, 1) + 1]


def encode_prompt(name, tokenizer, text):
    if name == "bart":
        return tokenizer(text).input_ids
    messages = [dict(role="user", content=text)]
    return tokenizer(tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)).input_ids


def greedy(name, model, tokenizer, text):
    ids = torch.tensor([encode_prompt(name, tokenizer, text)])
    result = model.generate(
        ids, attention_mask=torch.ones_like(ids), max_new_tokens=MAX_NEW_TOKENS, forced_eos_token_id=None,
        return_dict_in_generate=True, output_logits=True,
    )
    best = torch.cat(result.logits).topk(2).values
    output = result.sequences[0, -len(result.logits) :].tolist()
    return dict(text=text, inputIds=ids[0].tolist(), outputIds=output, margin=rounded((best[:, 0] - best[:, 1]).min(), 3))


def is_telling(cases):
    """Outputs vary, some end and some run on, and no choice is so close that rounding could change it."""
    outputs = [case["outputIds"] for case in cases]
    return (
        {output[-1] == END for output in outputs} == {True, False}
        and all(len(set(output)) >= max(4, len(output) / 3) for output in outputs)
        and all(case["margin"] > 0.01 for case in cases)
    )


def first_telling_model(name, tokenizer):
    for seed in range(150):
        model = random_model(name, seed)
        if is_telling([greedy(name, model, tokenizer, text) for text in PROMPTS]):
            return model
    raise RuntimeError(f"No seed gave varied output from {name}")


def beam_cases(model, tokenizer):
    batch = tokenizer(PROMPTS, padding=True, return_tensors="pt", return_token_type_ids=False)
    cases = []
    for settings in BEAM_SETTINGS:
        options = dict(startToken=END, endToken=END, **settings)
        outputs = model.generate(**batch, **generate_arguments(options)).tolist()
        cases.append(dict(options=options, outputs=[without_padding(output) for output in outputs]))
    return dict(inputs=tokenizer(PROMPTS).input_ids, cases=cases)


def example(name, tokenizer):
    """One training example: its record in reference.json, and the arguments of the forward pass."""
    if name != "bart":
        ids = tokenizer("We agreed to ship it.", return_tensors="pt").input_ids
        return dict(inputIds=ids[0].tolist()), dict(input_ids=ids, labels=ids)
    ids = tokenizer(SPEECH[1], return_tensors="pt").input_ids
    labels = tokenizer("I will send them.", return_tensors="pt").input_ids
    decoder_ids = shift_tokens_right(labels, pad_token_id=1, decoder_start_token_id=END)
    record = dict(inputIds=ids[0].tolist(), decoderIds=decoder_ids[0].tolist(), labels=labels[0].tolist())
    return record, dict(input_ids=ids, decoder_input_ids=decoder_ids, labels=labels)


def retrace(model, arguments):
    """Scaled attention in the last cross-attention layer (Tan et al., 2023, section 2.1)."""
    output = model(**arguments, output_attentions=True)
    objective = output.logits.max(-1).values.sum()
    by_head = output.cross_attentions[-1]
    attention = by_head[0].mean(0)
    gradient = torch.autograd.grad(objective, by_head)[0][0].mean(0)
    return dict(
        objective=rounded(objective),
        predictedIds=output.logits[0].argmax(-1).tolist(),
        attention=rounded(attention),
        gradient=rounded(gradient),
        scores=rounded((attention * gradient).mean(0)),
    )


def teacher_forced(name, model, arguments):
    output = model(**arguments)
    record = dict(logits=rounded(output.logits[0]), loss=rounded(output.loss, 8))
    if name == "bart":
        record["retrace"] = retrace(model, arguments)
    return record


def write_gradients(adapted, arguments, folder):
    adapted(**arguments).loss.backward()
    gradients = {key.replace(".default", ""): p.grad for key, p in adapted.named_parameters() if p.requires_grad}
    assert gradients.keys() == load_file(folder / "adapter/adapter_model.safetensors").keys()
    assert all(gradient.abs().max() > 0 for gradient in gradients.values())
    save_file(gradients, folder / "gradients.safetensors")


def write_model(name):
    folder = FIXTURES / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    tokenizer = write_tokenizer(name, folder)
    model = write_checkpoint(name, first_telling_model(name, tokenizer), folder)
    reference, arguments = example(name, tokenizer)
    reference |= teacher_forced(name, model, arguments)
    cases = [greedy(name, model, tokenizer, text) for text in PROMPTS]
    assert is_telling(cases)
    reference["greedy"] = dict(maxNewTokens=MAX_NEW_TOKENS, cases=cases)
    if name == "bart":
        reference["beam"] = beam_cases(model, tokenizer)
    adapted = add_adapter(name, model, folder / "adapter")
    reference["adapter"] = teacher_forced(name, adapted, arguments)
    write_gradients(adapted, arguments, folder)
    write_json(folder / "reference.json", reference)


def write_adamw():
    options = dict(learningRate=0.05, beta1=0.9, beta2=0.999, epsilon=1e-8, weightDecay=0.1, maxNorm=1.0)
    initial = [0.5, -1.25, 2.0, 0.0, -0.03, 0.75]
    weights = torch.tensor(initial, requires_grad=True)
    optimizer = torch.optim.AdamW(
        [weights], lr=options["learningRate"], betas=(options["beta1"], options["beta2"]),
        eps=options["epsilon"], weight_decay=options["weightDecay"],
    )
    torch.manual_seed(0)
    steps = []
    # Some of these gradients are long enough to be clipped and some are not.
    for scale in [2, 0.1, 1, 0.01, 5]:
        gradient = rounded(torch.randn(len(initial)) * scale, 3)
        weights.grad = torch.tensor(gradient)
        norm = torch.nn.utils.clip_grad_norm_([weights], options["maxNorm"])
        optimizer.step()
        steps.append(dict(gradient=gradient, norm=rounded(norm, 8), weights=rounded(weights, 8)))
    write_json(FIXTURES / "adamw.json", dict(options=options, initial=initial, steps=steps))


if __name__ == "__main__":
    torch.set_num_threads(1)
    for model_name in ["bart", "llama", "smollm3"]:
        write_model(model_name)
    write_adamw()
