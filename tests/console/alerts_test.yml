rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'beekeep_agent_healthy{agent="dead"}', values: "0x20"}
      - {series: 'beekeep_agent_healthy{agent="blip"}', values: "1x8 0 0 1x10"}
      - {series: 'beekeep_oldest_open_request_seconds{agent="stuck"}', values: "20000x20"}
      - {series: 'beekeep_oldest_open_request_seconds{agent="held"}', values: "20000x20"}
      - {series: 'beekeep_agent_paused{agent="stuck"}', values: "0x20"}
      - {series: 'beekeep_agent_paused{agent="held"}', values: "1x20"}
    alert_rule_test:
      - eval_time: 10m
        alertname: BeekeepAgentUnhealthy
        exp_alerts:
          - exp_labels: {agent: dead, severity: critical}
            exp_annotations: {summary: dead is down or degraded. Run beekeep status.}
      - eval_time: 10m
        alertname: BeekeepRequestStuck
        exp_alerts:
          - exp_labels: {agent: stuck, severity: warning}
            exp_annotations: {summary: stuck has had a request open for three hours.}
