# Prometheus alert rules for `beekeep serve`, scraped under the job name "beekeep".
groups:
  - name: beekeep
    rules:
      - alert: BeekeepUnreachable
        expr: up{job="beekeep"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: beekeep serve does not answer, so none of the other alerts can fire.
      - alert: BeekeepAgentUnhealthy
        expr: beekeep_agent_healthy == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.agent }} is down or degraded. Run beekeep status."
      - alert: BeekeepWatchdogBlind
        expr: time() - beekeep_watchdog_last_round_timestamp_seconds > 600
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The watchdog is dead, or cannot read the relay.
      - alert: BeekeepChannelUnwatched
        expr: beekeep_watchdog_unreadable_channels > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The watchdog cannot read a channel of {{ $labels.agent }}'s. Its log says which."
      - alert: BeekeepRequestStuck
        # Longer than the default turn_timeout. A pause is an owner's wish, or has the next alert.
        expr: beekeep_oldest_open_request_seconds > 3 * 3600 unless (beekeep_agent_paused == 1 or beekeep_waiting_for_people > 0)
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.agent }} has had a request open for three hours."
      - alert: BeekeepAgentPaused
        expr: beekeep_agent_account_paused == 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.agent }} is out of quota or logged out."
      - alert: BeekeepPostsNotDelivered
        expr: beekeep_unsent_posts > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The relay is not taking {{ $labels.agent }}'s posts."
      - alert: BeekeepAgentRestarting
        expr: increase(beekeep_bridge_starts_total[1h]) > 5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.agent }}'s bridge keeps restarting."
      - alert: BeekeepGuardsTripping
        expr: sum by (agent) (increase(beekeep_guard_trips_total{guard!="empty_retry"}[1h])) > 5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.agent }} keeps looping, stalling or running out of budget."
