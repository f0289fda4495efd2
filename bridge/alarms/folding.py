"""Folds one alarm into the stored incidents."""

import secrets

from sqlalchemy import Connection

from ...ledger import incidents
from ...ledger.incidents import Episode, Incident
from ...roster.schema import AlarmsTable
from .kuma import Alarm

BURST_GAP_S = 10
BURST_SIZE = 3
"""An incident of this many monitors goes on taking in others after it is posted."""


def fold(db: Connection, alarm: Alarm, rules: AlarmsTable, now: float) -> None:
    at = alarm.at or now
    episode = incidents.latest_episode(db, alarm.monitor) if alarm.monitor else None
    if episode and (at <= (episode.up_at or 0) or alarm.status == episode.state):
        if alarm.status == "down" or episode.state == "down" or at <= (episode.up_at or 0):
            return  # a resend, or a copy from a second notification
        episode = None  # a recovery whose failure never reached us
    is_flap = episode and episode.kind == "down" and now - episode.changed_at < rules.flap_window
    if episode and alarm.status == "up":
        episode.up_at = max(at, episode.down_at)
    elif episode and is_flap:
        episode.up_at, episode.text, episode.flaps = None, alarm.text, episode.flaps + 1
    else:
        is_outage = alarm.status == "down"
        episode = Episode(
            _incident_for(db, channel_for(alarm, rules), is_outage, now),
            alarm.monitor,
            alarm.status,
            alarm.name,
            alarm.text,
            alarm.target,
            down_at=at if is_outage else min(at, alarm.down_since or at),
            up_at=None if is_outage else at,
            changed_at=now,
        )
    episode.changed_at = now
    incidents.save_episode(db, episode)
    incidents.change_incident(db, episode.incident, has_news=True)


def channel_for(alarm: Alarm, rules: AlarmsTable) -> str:
    routes = {tag.casefold(): channel for tag, channel in rules.routes.items()}
    return next((routes[t.casefold()] for t in alarm.tags if t.casefold() in routes), rules.channel)


def _incident_for(db: Connection, channel: str, is_outage: bool, now: float) -> str:
    incident = incidents.latest_incident(db, channel, is_outage)
    joins = (
        incident is not None
        and now - incident.grown_at < BURST_GAP_S
        and (
            incident.root_post is None
            or len(incidents.episodes_of(db, incident.id, BURST_SIZE)) == BURST_SIZE
        )
    )
    if not (incident and joins):
        incident = Incident(secrets.token_hex(6), channel, is_outage, opened_at=now, grown_at=now)
    incident.grown_at = now
    incidents.save_incident(db, incident)
    return incident.id
