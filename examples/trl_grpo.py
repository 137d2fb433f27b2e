"""GRPO with TRL on a curriculum over the strict suite. Any option of `GRPOConfig` is a flag.

pip install trl
python examples/trl_grpo.py --model Qwen/Qwen3-0.6B --max_completion_length 4096
"""

from dataclasses import dataclass
from pathlib import Path

from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer, TrlParser

import ladr_axler
from ladr_axler.integrations.trl import reward


@dataclass
class Options:
    model: str = "Qwen/Qwen3-0.6B"
    levels: str = "1-10"
    curriculum: str | None = None
    """The run's folder, by default one for this model in the output folder."""
    train_count: int | None = None
    """Train on this many fixed tasks, with no curriculum."""
    eval_count: int = 200


def opens_thinking(tokenizer, config: GRPOConfig) -> bool:
    """Whether the chat template ends the prompt inside the model's reasoning."""
    prompt = tokenizer.apply_chat_template(
        [{"role": "user", "content": "?"}],
        add_generation_prompt=True,
        tokenize=False,
        **(config.chat_template_kwargs or {}),
    )
    opening = prompt.rpartition("?")[2]
    return ladr_axler.check("int", "1", opening + r"\boxed{1}").reason == "no_answer"


def main() -> None:
    parser = TrlParser((Options, GRPOConfig))
    parser.set_defaults(output_dir="outputs/trl", max_completion_length=4096)
    options, config = parser.parse_args_and_config()
    thinking = opens_thinking(AutoTokenizer.from_pretrained(options.model), config)
    tasks = {"format": "trl", "suite": "strict", "levels": options.levels, "thinking": thinking}
    if options.train_count:
        train = ladr_axler.dataset(split="train", count=options.train_count, **tasks)
    else:
        folder = options.curriculum or Path(
            config.output_dir, "curricula", Path(options.model).name
        )
        train = ladr_axler.dataset(curriculum=folder, **tasks)
        config.max_steps = config.max_steps if config.max_steps > 0 else 10_000
    trainer = GRPOTrainer(
        model=options.model,
        args=config,
        reward_funcs=reward,
        train_dataset=train,
        eval_dataset=ladr_axler.dataset(split="eval", count=options.eval_count, **tasks),
    )
    trainer.train(resume_from_checkpoint=config.resume_from_checkpoint)
    trainer.save_model()
    print(trainer.evaluate())


if __name__ == "__main__":
    main()
