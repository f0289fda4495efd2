"""Incidents, and the episodes that they are made of: one for each monitor that went down."""

from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from ..chat.threads import Thread
from ..relay.events import Event
from .rows import upsert
from .schema import episodes, incidents, outbox
from .wakeups import Topic, announce

Told = Literal["nothing", "down", "up", "flapping"]


@dataclass
class Episode:
    """A monitor's time down, with any flaps. A notice is an episode that is over as it begins."""

    incident: str
    monitor: str
    kind: str
    name: str
    text: str
    target: str
    down_at: float
    up_at: float | None
    changed_at: float
    """By our clock, where `down_at` and `up_at` are by Kuma's."""
    flaps: int = 0
    told: Told = "nothing"
    told_flaps: int = 0
    told_fallback: Told = "nothing"
    seq: int | None = None

    @property
    def state(self) -> Told:
        return "down" if self.up_at is None else "up"


@dataclass
class Incident:
    id: str
    channel: str
    """As the roster names it."""
    is_outage: bool
    opened_at: float
    grown_at: float
    root_post: int | None = None
    announced_at: float | None = None
    needs_reminder: bool = False
    has_news: bool = True


def thread_key(incident: Incident, channel: str) -> str:
    """Return the thread under which the outbox keeps an incident's posts."""
    return Thread(channel, f"alarm-{incident.id}").key


def latest_episode(db: Connection, monitor: str) -> Episode | None:
    query = select(episodes).filter_by(monitor=monitor).order_by(episodes.c.seq.desc())
    row = db.execute(query.limit(1)).first()
    return Episode(**row._mapping) if row else None


def latest_incident(db: Connection, channel: str, is_outage: bool) -> Incident | None:
    query = (
        select(incidents)
        .filter_by(channel=channel, is_outage=is_outage)
        .order_by(incidents.c.opened_at.desc())
    )
    row = db.execute(query.limit(1)).first()
    return Incident(**row._mapping) if row else None


def unfinished(db: Connection) -> list[Incident]:
    query = select(incidents).where(incidents.c.has_news | incidents.c.needs_reminder)
    return [Incident(**row._mapping) for row in db.execute(query.order_by(incidents.c.opened_at))]


def still_down(db: Connection) -> list[Incident]:
    down = select(episodes.c.incident).where(episodes.c.up_at.is_(None))
    query = select(incidents).where(incidents.c.id.in_(down)).order_by(incidents.c.opened_at.desc())
    return [Incident(**row._mapping) for row in db.execute(query)]


def live(db: Connection) -> list[Incident]:
    """List the incidents about which more may be posted."""
    return list({each.id: each for each in (*unfinished(db), *still_down(db))}.values())


def undelivered(db: Connection) -> list[tuple[str, float]]:
    """List incidents with news that the relay lacks, and when its last post of each was written."""
    first = outbox.alias()
    its_posts = (outbox.c.thread == first.c.thread) & (first.c.seq == incidents.c.root_post)
    written = select(func.max(outbox.c.stored_at)).where(its_posts, outbox.c.state == "delivered")
    waiting = select(outbox.c.seq).where(its_posts, outbox.c.state == "pending")
    query = select(incidents.c.id, written.scalar_subquery()).order_by(incidents.c.opened_at)
    return [
        (id_, at or 0)
        for id_, at in db.execute(query.where(incidents.c.has_news | waiting.exists()))
    ]


def episodes_of(db: Connection, incident: str, limit: int | None = None) -> list[Episode]:
    query = select(episodes).filter_by(incident=incident).order_by(episodes.c.seq).limit(limit)
    return [Episode(**row._mapping) for row in db.execute(query)]


def root_of(db: Connection, incident: Incident) -> tuple[str, Event] | None:
    """Return the first post's state and event. Until it is delivered its id may yet change."""
    row = db.execute(
        select(outbox.c.state, outbox.c.event).filter_by(seq=incident.root_post)
    ).first()
    return (row.state, Event.from_stored(row.event)) if row else None


def posts_in(db: Connection, thread: str) -> list[str]:
    stored = db.scalars(select(outbox.c.event).filter_by(thread=thread))
    return [Event.from_stored(event).id for event in stored]


def save_episode(db: Connection, episode: Episode) -> None:
    values = asdict(episode)
    if (seq := values.pop("seq")) is None:
        db.execute(insert(episodes), values)
    else:
        db.execute(update(episodes).filter_by(seq=seq), values)


def save_incident(db: Connection, incident: Incident) -> None:
    upsert(
        db,
        incidents,
        {"id": incident.id},
        **{k: v for k, v in asdict(incident).items() if k != "id"},
    )


def change_incident(db: Connection, /, incident: str, **values: object) -> None:
    db.execute(update(incidents).filter_by(id=incident).values(**values))
    if values.get("has_news"):
        announce(db, Topic.INCIDENTS)


def note_fallback(db: Connection, told: list[Episode]) -> None:
    for episode in told:
        db.execute(update(episodes).filter_by(seq=episode.seq).values(told_fallback=episode.state))


def prune(db: Connection, service: str, before: float) -> None:
    """Forget the incidents that were over, and told, before then."""
    live = select(episodes.c.incident).where(
        episodes.c.up_at.is_(None) | (episodes.c.changed_at >= before)
    )
    db.execute(delete(incidents).where(~incidents.c.has_news, incidents.c.id.not_in(live)))
    db.execute(delete(episodes).where(episodes.c.incident.not_in(select(incidents.c.id))))
    roots = select(incidents.c.root_post).where(incidents.c.root_post.is_not(None))
    old = (outbox.c.agent == service) & (outbox.c.settled_at < before)
    db.execute(delete(outbox).where(old, outbox.c.seq.not_in(roots)))
