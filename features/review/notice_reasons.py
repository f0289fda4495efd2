"""The reasons of this feature's own notices."""

from enum import StrEnum


class ReviewNotice(StrEnum):
    REVIEW = "review"
    BUILD = "build"
    BRANCH = "branch"
    RETRYING = "retrying"
    CONTRACT = "contract"
