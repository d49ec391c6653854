"""Writes test/fixtures/tiny/joint.json: Query-Utterance attention (Liu et al., 2023) over transformers' own BART.

Chunks are encoded one by one and joined. Each cross-attention layer has its scaling multiplied by 1 - beta, and is
given beta * relevance in place of its mask.
"""

import torch
from make_fixtures import BEAM_SETTINGS, END, FIXTURES, generate_arguments, rounded, without_padding, write_json
from tiny_models import SPEECH
from transformers import BartForConditionalGeneration, PreTrainedTokenizerFast
from transformers.modeling_outputs import BaseModelOutput


@torch.no_grad()
def case(chunks, relevance, labels, beta):
    model = BartForConditionalGeneration.from_pretrained(FIXTURES / "bart", attn_implementation="eager").eval()
    joined = torch.cat([model.model.encoder(torch.tensor([chunk])).last_hidden_state for chunk in chunks], dim=1)
    bias = beta * torch.tensor(relevance).view(1, 1, 1, -1)
    for layer in model.model.decoder.layers:
        layer.encoder_attn.scaling *= 1 - beta
        layer.encoder_attn.register_forward_pre_hook(
            lambda _, args, kwargs: (args, kwargs | dict(attention_mask=bias)), with_kwargs=True
        )
    loss = model(encoder_outputs=BaseModelOutput(joined), labels=torch.tensor([labels])).loss
    options = dict(startToken=END, endToken=END, **BEAM_SETTINGS[3])
    output = model.generate(encoder_outputs=BaseModelOutput(joined), **generate_arguments(options))[0].tolist()
    return dict(beta=beta, loss=rounded(loss, 8), options=options, output=without_padding(output))


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.manual_seed(0)
    tokenizer = PreTrainedTokenizerFast.from_pretrained(FIXTURES / "bart")
    chunks = tokenizer(SPEECH[:3]).input_ids
    # Wider than a cosine, so that a mistake in the bias changes what is written.
    relevance = rounded(torch.randn(sum(map(len, chunks))) * 3, 3)
    labels = tokenizer("I will send them.").input_ids
    cases = [case(chunks, relevance, labels, beta) for beta in [0, 0.6, 1]]
    write_json(FIXTURES / "joint.json", dict(chunks=chunks, relevance=relevance, labels=labels, cases=cases))
