"""Writes test/fixtures/tiny/beam.json: transformers' beam search over a model that is only a table.

The model's state starts as the input's number and becomes (state * 31 + token) % states with each token.
Its logits are that row of the table, so they depend on the whole sequence.
"""

import random

import torch
from make_fixtures import END, FIXTURES, generate_arguments, without_padding, write_json
from transformers import GenerationMixin, PretrainedConfig, PreTrainedModel
from transformers.modeling_outputs import CausalLMOutput

STATES, VOCABULARY, INPUTS, CASES = 101, 12, 3, 100


class TableModel(PreTrainedModel, GenerationMixin):
    def __init__(self, table):
        super().__init__(PretrainedConfig(vocab_size=VOCABULARY, num_hidden_layers=1))
        self.table = torch.nn.Parameter(torch.tensor(table))

    def prepare_inputs_for_generation(self, input_ids, **_):
        return dict(input_ids=input_ids)

    def forward(self, input_ids, **_):
        state = torch.arange(INPUTS).repeat_interleave(len(input_ids) // INPUTS)
        for tokens in input_ids.T:
            state = (state * 31 + tokens) % STATES
        return CausalLMOutput(logits=self.table[state][:, None])


def main():
    draw = random.Random(0)
    table = [[round(draw.gauss(0, 1.5), 3) for _ in range(VOCABULARY)] for _ in range(STATES)]
    model = TableModel(table)
    cases = []
    for _ in range(CASES):
        max_length = draw.randint(2, 18)
        options = dict(
            beams=draw.randint(1, 5), startToken=draw.choice([END, 3]), endToken=END,
            minLength=draw.randint(0, max_length // 2), maxLength=max_length,
            lengthPenalty=draw.choice([-0.5, 0, 0.6, 1, 2]), noRepeatNgram=draw.choice([0, 2, 3]),
            earlyStopping=draw.random() < 0.5,
        )
        if draw.random() < 0.5:
            options["forcedFirstToken"] = 0
        start = torch.full((INPUTS, 1), options["startToken"])
        outputs = model.generate(start, use_cache=False, eos_token_id=END, pad_token_id=1, **generate_arguments(options))
        cases.append(dict(options=options, outputs=[without_padding(output) for output in outputs.tolist()]))
    write_json(FIXTURES / "beam.json", dict(table=table, cases=cases))


if __name__ == "__main__":
    main()
