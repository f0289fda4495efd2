"""Adds an alarm to the stored incidents: to an open one, or as a new one."""

import secrets
from dataclasses import replace

from sqlalchemy import Connection

from ...common.units import DAY
from ...ledger import incidents
from ...ledger.incidents import Episode, Incident
from ...roster.schema import AlarmsTable
from .kuma import Alarm

BURST_GAP_S = 10
BURST_SIZE = 3
"""An incident of this many monitors goes on taking in others after it is posted."""

_SKEW_S = 300  # a time further ahead would hide the alarms that follow it
_COPY_S = 60  # a second notification sends its copy of an alarm within this


def add_alarm(db: Connection, alarm: Alarm, rules: AlarmsTable, now: float) -> None:
    at = alarm.at if alarm.at and alarm.at < now + _SKEW_S else now
    episode = incidents.latest_episode(db, alarm.monitor) if alarm.monitor else None
    if episode and (episode.up_at or 0) > now + _SKEW_S:  # stored while our clock was fast
        episode.up_at = episode.down_at = min(episode.down_at, at - 1)
    if episode and _is_another_outage(episode, alarm, at, now):
        incidents.save_episode(db, replace(episode, up_at=at, told="up", told_flaps=episode.flaps))
        episode = None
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


def _is_another_outage(episode: Episode, alarm: Alarm, at: float, now: float) -> bool:
    """Say whether the recovery between an episode and this failure never reached us."""
    quiet = now - episode.changed_at
    is_new = quiet > DAY or (alarm.is_change and at > episode.down_at + _COPY_S and quiet > _COPY_S)
    return (
        is_new and (episode.state, alarm.status) == ("down", "down") and episode.told != "nothing"
    )


def channel_for(alarm: Alarm, rules: AlarmsTable) -> str:
    routes = {tag.casefold(): channel for tag, channel in rules.routes.items()}
    return next((routes[t.casefold()] for t in alarm.tags if t.casefold() in routes), rules.channel)


def _incident_for(db: Connection, channel: str, is_outage: bool, now: float) -> str:
    incident = incidents.latest_incident(db, channel, is_outage)
    joins = (
        incident is not None
        and abs(now - incident.grown_at) < BURST_GAP_S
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
