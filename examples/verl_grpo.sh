#!/usr/bin/env bash
# GRPO with verl 0.9 on a curriculum over the strict suite, on one machine with 8 GPUs.
# Arguments go to verl. If the model's chat template opens its reasoning, add --thinking to the
# export, and pass +data.curriculum.thinking=true.
set -euo pipefail

data=outputs/verl
mkdir -p "$data"
[ -e "$data/eval.parquet" ] ||
    ladr-axler export --suite strict --split eval --format verl "$data/eval.parquet"

python3 -m verl.trainer.main_ppo \
    algorithm.adv_estimator=grpo \
    data.custom_cls.path=pkg://ladr_axler.integrations.verl_dataset \
    data.custom_cls.name=CurriculumDataset \
    data.train_files="$data/curriculum" \
    +data.curriculum.suite=strict \
    data.train_max_samples=100000 \
    data.dataloader_num_workers=0 \
    data.val_files="$data/eval.parquet" \
    data.train_batch_size=128 \
    data.max_prompt_length=4096 \
    data.max_response_length=4096 \
    reward.reward_manager.source=importlib \
    reward.reward_manager.module.path=pkg://ladr_axler.integrations.verl_manager \
    reward.reward_manager.name=RewardManager \
    actor_rollout_ref.model.path=Qwen/Qwen3-4B-Instruct-2507 \
    actor_rollout_ref.actor.ppo_mini_batch_size=32 \
    actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu=2 \
    actor_rollout_ref.rollout.name=vllm \
    actor_rollout_ref.rollout.n=8 \
    actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu=2 \
    trainer.n_gpus_per_node=8 \
    trainer.nnodes=1 \
    trainer.logger=console \
    trainer.test_freq=20 \
    trainer.save_freq=100 \
    trainer.total_epochs=1 \
    "$@"
