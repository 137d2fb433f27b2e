"""The rewards, loaded and called as TRL 1.21 and verl 0.9 do."""

import pickle
from collections import defaultdict
from importlib.util import module_from_spec, spec_from_file_location
from types import SimpleNamespace

import pytest

import ladr_axler as la
from ladr_axler.integrations import trl, verl
from ladr_axler.integrations.rows import rows

TASKS = list(la.generate(topics="eigenvalues,null_space_basis,exact_determinant", count=6))
END, END_OF_TURN, WORD = 2, 3, 50

# A reply, and its reward without and with `thinking`.
REPLIES = [
    (r"So \boxed{ANSWER}.", 1, 0),
    (r"Hmm.</think>So \boxed{ANSWER}.", 1, 1),
    (r"<think>Hmm.</think>So \boxed{ANSWER}.", 1, 1),
    (r"So \boxed{ANSWER}.</think>", 0, 0),
    (r"Hmm.</think>So \boxed{0.123}.", 0, 0),
    ("", 0, 0),
]


class Trainer:
    """What `GRPOTrainer` shows to a reward function."""

    processing_class = SimpleNamespace(eos_token_id=END, pad_token_id=None)
    eos_token_ids = (END, END_OF_TURN)

    def __init__(self):
        self.logs = defaultdict(list)

    def log(self, name, value):
        self.logs[name].append(value)

    def rewards(self, tasks, completions, last_tokens=None, thinking=False):
        table = list(rows(tasks, "trl", thinking))
        columns = {name: [row[name] for row in table] for name in table[0]}
        return trl.reward(
            prompts=columns.pop("prompt"),
            completions=completions,
            completion_ids=[[WORD, last] for last in last_tokens or [END] * len(tasks)],
            trainer_state=None,
            log_metric=self.log,
            log_extra=self.log,
            **columns,
        )


def assistant(content, **fields):
    return [{"role": "assistant", "content": content, **fields}]


@pytest.mark.parametrize("shape", [str, assistant, lambda text: assistant([{"text": text}])])
@pytest.mark.parametrize("reply, plain, thinking", REPLIES)
def test_trl_rewards(shape, reply, plain, thinking):
    completions = [shape(reply.replace("ANSWER", task.answer)) for task in TASKS]
    assert Trainer().rewards(TASKS, completions) == [plain] * len(TASKS)
    assert Trainer().rewards(TASKS, completions, thinking=True) == [thinking] * len(TASKS)


def test_trl_pays_nothing_for_a_cut_off_reply_and_logs_why():
    trainer, tasks = Trainer(), TASKS[:4]
    right = [rf"\boxed{{{task.answer}}}" for task in tasks]
    assert trainer.rewards(tasks, right, [END, WORD, END_OF_TURN, END]) == [1, 0, 1, 1]
    assert trainer.logs["reason"] == [["correct", "truncated", "correct", "correct"]]
    assert trainer.logs["reasons/truncated"] == [0.25]


def test_trl_end_tokens_can_be_given_without_a_trainer():
    task = TASKS[0]
    call = {"completions": [rf"\boxed{{{task.answer}}}"] * 2, "problem": [task.problem] * 2}
    assert trl.reward(**call, completion_ids=[[END], [WORD]]) == [1, 1]
    assert trl.reward(**call, completion_ids=[[END], [WORD]], end_token_ids={END}) == [1, 0]


def test_trl_reads_a_message_whose_reasoning_was_split_off():
    box = rf"\boxed{{{TASKS[0].answer}}}"
    completions = [assistant(box, reasoning_content="Hmm."), assistant(None, reasoning_content=box)]
    assert Trainer().rewards([TASKS[0]] * 2, completions, thinking=True) == [1, 0]


@pytest.mark.parametrize("reply, plain, thinking", REPLIES)
def test_verl_scores_when_loaded_by_path(reply, plain, thinking):
    spec = spec_from_file_location("custom_module", verl.__file__)
    spec.loader.exec_module(module := module_from_spec(spec))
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
    with pytest.raises(la.ProblemError):
        verl.compute_score("ladr-axler", "1", TASKS[0].problem[:-3])


def test_the_rewards_can_be_pickled():
    for function in trl.reward, verl.compute_score:
        assert pickle.loads(pickle.dumps(function)) is function
