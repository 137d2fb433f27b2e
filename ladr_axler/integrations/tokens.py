"""A reply as a trainer holds it: token ids, and no finish reason."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any


def is_cut_off(ids: Sequence[int], ends: Collection[int]) -> bool:
    return not ids or ids[-1] not in ends


def text_of(ids: Sequence[int], ends: Collection[int], tokenizer: Any) -> str:
    """The reply up to its end token. Trainers drop special tokens, but some mark the reasoning."""
    length = len(ids)
    while length and ids[length - 1] in ends:
        length -= 1
    return str(tokenizer.decode(ids[:length], skip_special_tokens=False))


def end_tokens(model: str, tokenizer: Any) -> set[int]:
    """Every token that ends a reply, whether the tokenizer, the model or its template says so."""
    from transformers import GenerationConfig, PretrainedConfig

    declared = PretrainedConfig.get_config_dict(model)[0].get("eos_token_id")
    with suppress(OSError):  # a model need not have a generation config
        declared = GenerationConfig.from_pretrained(model).eos_token_id or declared
    listed = declared if isinstance(declared, list) else [declared]
    ends = [tokenizer.eos_token_id, *listed, *_end_of_turn(tokenizer)]
    return {token for token in ends if token is not None}


def _end_of_turn(tokenizer: Any) -> list[int]:
    """The special tokens that the chat template writes after a last reply."""
    if not getattr(tokenizer, "chat_template", None):
        return []
    chat = [{"role": "user", "content": "Well?"}, {"role": "assistant", "content": "QED"}]
    after = tokenizer.apply_chat_template(chat, tokenize=False).partition("QED")[2]
    ids = tokenizer.encode(after, add_special_tokens=False)
    return [token for token in ids if not tokenizer.decode([token], skip_special_tokens=True)]
