"""A warm start with TRL: fine-tune on checked solutions, then score on the eval split.

pip install trl
python examples/trl_sft.py --model HuggingFaceTB/SmolLM2-135M-Instruct --output_dir outputs/sft

Any option of `SFTConfig` is a flag. `--target answer` trains on bare answers, and `--target none`
scores the model as it is. The replies and their rewards go to `replies.jsonl` in the output folder.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer, TrlParser

import ladr_axler


@dataclass
class Options:
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    target: Literal["solution", "answer", "none"] = "solution"
    topics: str | None = None
    levels: str = "1"
    train_count: int = 4000
    eval_count: int = 200
    max_new_tokens: int = 1024
    generation_batch: int = 20


def bare(row: dict) -> dict:
    return {"completion": [{"role": "assistant", "content": rf"$$\boxed{{{row['answer']}}}$$"}]}


def scored_replies(model, tokenizer, tasks: list, options: Options):
    """Greedy replies. Tasks of one topic share a batch, as their replies end together."""
    tasks, size = sorted(tasks, key=lambda task: task.topic), options.generation_batch
    for batch in (tasks[k : k + size] for k in range(0, len(tasks), size)):
        chats = [[{"role": "user", "content": task.prompt}] for task in batch]
        inputs = tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        ).to(model.device)
        outputs = model.generate(
            **inputs, max_new_tokens=options.max_new_tokens, do_sample=False, use_cache=True
        )
        for task, ids in zip(batch, outputs[:, inputs["input_ids"].shape[1] :].tolist()):
            reply = tokenizer.decode(ids, skip_special_tokens=True)
            cut_off = tokenizer.eos_token_id not in ids
            verdict = ladr_axler.grade(task.problem, reply, truncated=cut_off)
            about = {"id": task.id, "topic": task.topic, "problem": task.problem}
            yield about | {"reply": reply, "truncated": cut_off, "reward": verdict.reward}


def main() -> None:
    parser = TrlParser((Options, SFTConfig))
    parser.set_defaults(output_dir="outputs/sft", num_train_epochs=1, max_length=None)
    options, config = parser.parse_args_and_config()
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    attention = "eager" if config.use_cpu else None  # the default is slow on a CPU
    model = AutoModelForCausalLM.from_pretrained(
        options.model, dtype=torch.float32, attn_implementation=attention
    )
    tasks = {"suite": "strict", "topics": options.topics, "levels": options.levels}
    if options.target != "none":
        rows = ladr_axler.dataset(format="sft", split="train", count=options.train_count, **tasks)
        rows = rows.map(bare) if options.target == "answer" else rows
        trainer = SFTTrainer(model, config, train_dataset=rows, processing_class=tokenizer)
        trainer.train()
        trainer.save_model()
    tokenizer.padding_side = "left"
    model = model.to(torch.bfloat16 if config.bf16 else torch.float32).eval()
    held_out = list(ladr_axler.generate(split="eval", count=options.eval_count, **tasks))
    replies = list(scored_replies(model, tokenizer, held_out, options))
    folder = Path(config.output_dir)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "replies.jsonl").write_text("".join(json.dumps(row) + "\n" for row in replies))
    print(f"{sum(row['reward'] for row in replies):.0f} of {len(replies)} eval tasks solved")


if __name__ == "__main__":
    main()
