"""The one `MetaData`, to which each feature adds its tables."""

from __future__ import annotations

from sqlalchemy import MetaData

metadata = MetaData()
