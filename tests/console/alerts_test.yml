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
  - interval: 1m
    input_series:
      - {series: 'beekeep_agent_paused{agent="resting"}', values: "1x40"}
      - {series: 'beekeep_agent_account_paused{agent="resting"}', values: "0x40"}
      - {series: 'beekeep_agent_paused{agent="spent"}', values: "1x40"}
      - {series: 'beekeep_agent_account_paused{agent="spent"}', values: "1x40"}
      - {series: 'beekeep_watchdog_unreadable_channels{agent="spent"}', values: "1x40"}
      - {series: 'beekeep_watchdog_unreadable_channels{agent="resting"}', values: "0x30 1 1 0x8"}
    alert_rule_test:
      - eval_time: 35m
        alertname: BeekeepAgentPaused
        exp_alerts:
          - exp_labels: {agent: spent, severity: warning}
            exp_annotations: {summary: spent is out of quota or logged out.}
      - eval_time: 32m
        alertname: BeekeepChannelUnwatched
        exp_alerts:
          - exp_labels: {agent: spent, severity: warning}
            exp_annotations:
              summary: The watchdog cannot read a channel of spent's. Its log says which.
