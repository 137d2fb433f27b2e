task: ladr_axler
custom_dataset: !function ladr_axler.integrations.lm_eval.load
process_results: !function ladr_axler.integrations.lm_eval.score
test_split: test
output_type: generate_until
doc_to_text: prompt
doc_to_target: answer
generation_kwargs:
  until: []  # the default stops at the first blank line
  max_gen_toks: 8192
metric_list:
  - {metric: acc, aggregation: mean, higher_is_better: true}
  - {metric: chapter_1, aggregation: mean, higher_is_better: true}
  - {metric: chapter_2, aggregation: mean, higher_is_better: true}
  - {metric: chapter_3, aggregation: mean, higher_is_better: true}
  - {metric: chapter_4, aggregation: mean, higher_is_better: true}
  - {metric: chapter_5, aggregation: mean, higher_is_better: true}
  - {metric: chapter_6, aggregation: mean, higher_is_better: true}
  - {metric: chapter_7, aggregation: mean, higher_is_better: true}
  - {metric: chapter_8, aggregation: mean, higher_is_better: true}
  - {metric: chapter_9, aggregation: mean, higher_is_better: true}
metadata:
  version: 1
