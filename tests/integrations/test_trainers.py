"""The rewards, loaded and called as TRL 1.21 and verl 0.9 do."""

import asyncio
import pickle
import re
import sys
from collections import defaultdict
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import ladr_axler as la
from ladr_axler.integrations import trl, verl
from ladr_axler.integrations.rows import rows

TASKS = list(la.generate(topics="eigenvalues,null_space_basis,exact_determinant", count=6))
RIGHT = rf"\boxed{{{TASKS[0].answer}}}"
# The tokenizer, the generation config and the chat template each name one end token.
ENDS = ["<|eos|>", "<|user|>", "<|end|>"]
SPECIAL = [*ENDS, "[THINK]", "[/THINK]", "<|channel|>", "<|message|>"]

# A reply, and its reward without and with `thinking`.
REPLIES = [
    (r"So \boxed{ANSWER}.", 1, 0),
    (r"Hmm.</think>So \boxed{ANSWER}.", 1, 1),
    (r"<think>Hmm.</think>So \boxed{ANSWER}.", 1, 1),
    (r"So \boxed{ANSWER}.</think>", 0, 0),
    (r"Hmm.◁/think▷So \boxed{ANSWER}.", 1, 1),
    (r"Hmm.</think>So \boxed{0.123}.", 0, 0),
    ("", 0, 0),
]


# The same, where decoding drops the marks.
SPECIAL_REPLIES = [
    (r"Hmm.[/THINK]So \boxed{ANSWER}.", 1, 1),
    (r"[THINK]So \boxed{ANSWER}.", 0, 0),
    (r"[THINK]So \boxed{ANSWER}.[/THINK]I give up.", 0, 0),
    (r"<|channel|>analysis<|message|>So \boxed{ANSWER}.", 0, 0),
    (r"<|channel|>analysis<|message|>Hmm.<|channel|>final<|message|>\boxed{ANSWER}", 1, 1),
]


class Tokenizer:
    """A token is a character, or one of the special ones."""

    eos_token_id, pad_token_id, chat_template = 0, None, "given"

    def encode(self, text, add_special_tokens=False):
        tokens = re.findall("|".join([*map(re.escape, SPECIAL), "."]), text, re.DOTALL)
        return [SPECIAL.index(token) if token in SPECIAL else ord(token) for token in tokens]

    def decode(self, ids, skip_special_tokens):
        special = [""] * len(SPECIAL) if skip_special_tokens else SPECIAL
        return "".join(special[i] if i < len(special) else chr(i) for i in ids)

    def apply_chat_template(self, messages, tokenize):
        return "".join(f"{message['content']}<|end|>\n" for message in messages)


TOKENIZER = Tokenizer()


@pytest.fixture
def libraries(monkeypatch):
    """What the rewards use of transformers and verl, which are too large to test with."""

    class RewardManagerBase:
        def __init__(self, config, tokenizer, compute_score):
            self.tokenizer = tokenizer

    def loading(value):
        return SimpleNamespace(from_pretrained=lambda name: value)

    modules = {
        "transformers": SimpleNamespace(
            AutoTokenizer=loading(TOKENIZER),
            GenerationConfig=loading(SimpleNamespace(eos_token_id=[1])),
            PretrainedConfig=SimpleNamespace(get_config_dict=lambda name: ({}, {})),
        ),
        "verl.utils.fs": SimpleNamespace(copy_to_local=str),
        "verl.experimental.reward_loop.reward_manager.base": SimpleNamespace(
            RewardManagerBase=RewardManagerBase
        ),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)


def trl_call(task, replies, shape=str, thinking=False):
    """The arguments that every TRL trainer passes. `shape` makes a completion from its text."""
    (row,) = rows([task], "trl", thinking)
    columns = {name: [value] * len(replies) for name, value in row.items()}
    ids = [TOKENIZER.encode(reply.replace("ANSWER", task.answer)) for reply in replies]
    completions = [shape(TOKENIZER.decode(i, skip_special_tokens=True)) for i in ids]
    return columns | {"completions": completions, "completion_ids": ids, "trainer_state": None}


class Trainer:
    """What `GRPOTrainer` shows to a reward function."""

    processing_class, eos_token_ids = TOKENIZER, (1, 2)

    def __init__(self):
        self.logs = defaultdict(list)

    def log(self, name, value):
        self.logs[name].append(value)

    def rewards(self, *arguments, **options):
        return trl.reward(
            **trl_call(*arguments, **options), log_metric=self.log, log_extra=self.log
        )


def assistant(content, **fields):
    return [{"role": "assistant", "content": content, **fields}]


@pytest.mark.parametrize("reply, plain, thinking", REPLIES + SPECIAL_REPLIES)
def test_trl_rewards(reply, plain, thinking):
    for task in TASKS:
        assert Trainer().rewards(task, [reply + ENDS[0]]) == [plain]
        assert Trainer().rewards(task, [reply + ENDS[0]], assistant, thinking=True) == [thinking]


@pytest.mark.parametrize("shape", [str, assistant, lambda text: assistant([{"text": text}])])
@pytest.mark.parametrize("reply, plain, thinking", REPLIES)
def test_trl_rewards_from_the_text_alone(shape, reply, plain, thinking):
    for flag, expected in (False, plain), (True, thinking):
        call = trl_call(TASKS[0], [reply], shape, flag) | {"completion_ids": None}
        assert trl.reward(**call) == [expected]


def test_trl_pays_nothing_for_a_cut_off_reply_and_logs_why():
    trainer = Trainer()
    assert trainer.rewards(TASKS[0], [RIGHT + end for end in ["", *ENDS]]) == [0, 1, 1, 1]
    assert trainer.logs["reason"] == [["truncated", "correct", "correct", "correct"]]
    assert trainer.logs["reasons/truncated"] == [0.25]


def test_a_trl_trainer_that_hides_its_end_tokens_is_told_the_fix(libraries):
    call = trl_call(TASKS[0], [RIGHT + end for end in ["", "[/THINK]", *ENDS]])
    with pytest.raises(ValueError, match=r"functools.partial\(reward, model_id="):
        trl.reward(**call)
    fixed = pickle.loads(pickle.dumps(partial(trl.reward, model_id="a model")))
    assert fixed(**call) == trl.reward(**call, end_token_ids={0, 1, 2}) == [0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    "reply, message, expected",
    [
        ("Hmm.</think>" + RIGHT, assistant(RIGHT, reasoning_content="Hmm."), 1),
        ("</think>" + RIGHT, assistant(RIGHT), 1),
        (RIGHT, assistant(RIGHT), 0),
        (RIGHT, assistant(None, reasoning_content=RIGHT), 0),
    ],
)
def test_trl_reads_a_message_whose_reasoning_was_split_off(reply, message, expected):
    rewards = Trainer().rewards(TASKS[0], [reply + ENDS[0]], lambda _: message, thinking=True)
    assert rewards == [expected]


def load_by_path(path):
    spec = spec_from_file_location("custom_module", path)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


def verl_result(reply, thinking):
    """From the reward manager that the example names, on a reply padded with end tokens."""
    root = Path(la.__file__).parents[1]
    example = (root / "examples" / "verl_grpo.sh").read_text(encoding="utf-8")
    options = dict(re.findall(r"reward\.reward_manager\.(\S+)=(\S+)", example))
    path = options["module.path"].removeprefix("pkg://").replace(".", "/")
    config = SimpleNamespace(actor_rollout_ref=SimpleNamespace(model=SimpleNamespace(path="a")))
    manager = getattr(load_by_path(root / f"{path}.py"), options["name"])(
        config=config, tokenizer=TOKENIZER, compute_score=None, reward_router_address=None
    )
    ids = TOKENIZER.encode(reply.replace("ANSWER", TASKS[0].answer))
    batch = {"responses": [*ids, 0, 0], "attention_mask": [0, 1, 1] + [1] * len(ids) + [0, 0]}
    item = SimpleNamespace(
        batch={name: np.array(values) for name, values in batch.items()},
        non_tensor_batch=next(rows(TASKS, "verl", thinking)),
    )
    return asyncio.run(manager.run_single([item]))


@pytest.mark.parametrize("reply, plain, thinking", REPLIES + SPECIAL_REPLIES)
def test_verl_pays_only_a_finished_reply(libraries, reply, plain, thinking):
    for flag, expected in (False, plain), (True, thinking):
        assert [verl_result(reply + end, flag)["reward_score"] for end in ENDS] == [expected] * 3
        about = {"acc": 0, "reason": "truncated"}
        assert verl_result(reply, flag) == {"reward_score": 0, "reward_extra_info": about}


@pytest.mark.filterwarnings("ignore:compute_score cannot see")
@pytest.mark.parametrize("reply, plain, thinking", REPLIES)
def test_verl_scores_when_loaded_by_path(reply, plain, thinking):
    module = load_by_path(verl.__file__)
    for flag, expected in (False, plain), (True, thinking):
        for task, row in zip(TASKS, rows(TASKS, "verl", flag)):
            assert row["prompt"] == [{"role": "user", "content": task.prompt}]
            assert {"index", "topic", "section", "level"} <= row["extra_info"].keys()
            score = module.compute_score(
                data_source=row["data_source"],
                solution_str=reply.replace("ANSWER", task.answer),
                ground_truth=row["reward_model"]["ground_truth"],
                extra_info=row["extra_info"] | {"num_turns": None},
                reward_router_address=None,
            )
            assert score == expected


def test_a_damaged_problem_stops_the_trainer():
    with pytest.raises(la.ProblemError):
        trl.reward(completions=["1"], problem=[TASKS[0].problem[:-3]])
    with pytest.raises(la.ProblemError), pytest.warns(UserWarning, match="RewardManager"):
        verl.compute_score("ladr-axler", "1", TASKS[0].problem[:-3])


def test_the_rewards_can_be_pickled():
    for function in trl.reward, verl.compute_score:
        assert pickle.loads(pickle.dumps(function)) is function
