"""Times fine-tuning steps in transformers and peft, as `halfstep finetune` takes them by default.

finetune MODEL-full|MODEL-lora f32|bf16 [weights] [compiled]
time SECONDS   ->  seconds a step
"""

from typing import Any

import peft
from transformers import GPT2LMHeadModel, LlamaForCausalLM
from transformers.loss.loss_utils import ForCausalLMLoss

from bench.pretrained import BATCH_SIZE, RANK, SEQ_LEN, model_folder
from bench.workers.serve import serve, torch
from bench.workers.training import DTYPES, Training


class FineTuning(Training):
    def __init__(self, workload: str, precision: str, *manners: str) -> None:
        name, kind = workload.rsplit("-", 1)
        in_16_bits = "weights" in manners
        family: Any = GPT2LMHeadModel if "gpt2" in name else LlamaForCausalLM
        model = family.from_pretrained(
            model_folder(name), dtype=DTYPES[precision] if in_16_bits else torch.float32
        )
        blocks = model.transformer.h if family is GPT2LMHeadModel else model.model.layers
        if "compiled" in manners:
            # The blocks share one compilation, where the whole model would take minutes.
            for block in blocks:
                block.compile()
            model.loss_function = torch.compile(ForCausalLMLoss)
        if kind == "lora":
            config = peft.LoraConfig(
                r=RANK,
                lora_alpha=2 * RANK,
                target_modules="all-linear",
                fan_in_fan_out=family is GPT2LMHeadModel,
            )
            model = peft.get_peft_model(model, config, autocast_adapter_dtype=not in_16_bits)
        model.train()
        self.vocabulary = model.config.vocab_size
        self.dtype = None if in_16_bits else DTYPES[precision]
        self.scaler = None
        trained = [each for each in model.parameters() if each.requires_grad]
        self.optimizer = torch.optim.AdamW(trained, lr=5e-5, weight_decay=0, fused=True)

        def clip(*_: object) -> None:
            torch.nn.utils.clip_grad_norm_(trained, 1, foreach=True)

        def loss(tokens: Any, labels: Any) -> Any:
            return model(tokens, labels=labels, use_cache=False).loss

        self.optimizer.register_step_pre_hook(clip)
        self.loss = loss
        self.draw = self.draw_tokens

    def draw_tokens(self) -> tuple[Any, Any]:
        tokens = torch.randint(self.vocabulary, (BATCH_SIZE, SEQ_LEN))
        return tokens, tokens


if __name__ == "__main__":
    serve(FineTuning)
