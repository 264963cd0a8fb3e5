# Prometheus alert rules. They assume one Prometheus job for each cluster's controllers.
groups:
- name: moorline
  rules:
  - alert: MoorlineHasNoLeader
    expr: sum by (job) (moorline_leader) == 0 or absent(moorline_leader)
    for: 2m
    labels: {severity: critical}
    annotations:
      summary: No Moorline process is leading, so targets no longer follow pods.
  - alert: MoorlineTargetsAreMissing
    expr: moorline_targets{state="wanted"} > ignoring (state) moorline_targets{state="registered"}
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: Some targets of {{ $labels.binding }} are not registered; its Ready condition says why.
  - alert: MoorlineTargetsAreSlow
    expr: histogram_quantile(0.99, sum by (job, le) (rate(moorline_endpoint_latency_seconds_bucket[10m]))) > 5
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: Endpoint changes take over 5 s to reach AWS, so rollouts may drop requests.
  - alert: MoorlineStacksAreFailing
    expr: sum by (job, source, reason) (moorline_stacks{reason!~"Ready|Progressing|Paused|Drifted|Orphaned"}) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: '{{ $value }} {{ $labels.source }} stacks are {{ $labels.reason }}; see moorline status.'
  - alert: MoorlineDriftIsLeft
    expr: sum by (job) (moorline_stacks{reason=~"Drifted|Paused"}) > 0
    for: 4h
    labels: {severity: info}
    annotations:
      summary: Stacks have been paused, or left as changed by hand, for hours.
  - alert: MoorlineIsFightingAnotherWriter
    expr: sum by (job, kind) (increase(moorline_drift_repaired_total[1h])) > 10
    labels: {severity: warning}
    annotations:
      summary: Something keeps changing {{ $labels.kind }} resources in AWS.
  - alert: MoorlineChecksAreLate
    expr: max by (job) (moorline_oldest_verification_age_seconds) > 1800 or max by (job) (moorline_drift_period_stretch) > 3
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: Drift checks are well behind their periods.
  - alert: MoorlineCannotSweep
    expr: sum by (job, kind) (rate(moorline_sweep_failures_total[10m])) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: The quick sweep cannot read {{ $labels.kind }}; the controller's log says why.
  - alert: MoorlineCannotReadEvents
    expr: sum by (job) (rate(moorline_change_events_total{result="unreadable"}[10m])) > 0
    for: 15m
    labels: {severity: info}
    annotations:
      summary: The events queue is broken, so drift waits for the sweeps.
  - alert: MoorlineIsThrottled
    expr: sum by (job, service) (rate(moorline_aws_throttles_total[10m])) > 0.1
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: Others are using up the account's rate limit for {{ $labels.service }}.
  - alert: MoorlineHasOrphans
    expr: sum by (job) (moorline_orphans) > 0
    for: 1h
    labels: {severity: info}
    annotations:
      summary: AWS holds resources that no object declares; moorline status lists them.
  - alert: MoorlineScopesAreWrong
    expr: max by (job) (moorline_stacks_unclaimed) > 0 or max by (job) (moorline_stacks_contested) > 0
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: Some stacks are selected by no shard, or by two.
