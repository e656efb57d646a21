"""Marks beside each passage, the owner's corrections, the outcome of a send, and what recognises a note.

The marks start empty. Each memory reads its entries at its first use, since its analysis is then an old one.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("passages", sa.Column("marks", sa.LargeBinary(), nullable=True))
    op.add_column("entries", sa.Column("note", sa.String(), nullable=True))
    op.add_column("events", sa.Column("outcome", sa.String(), nullable=True))
    op.create_table(
        "corrections",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("entry_id", sa.String(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "entry_id", "start", "end", "kind", "value"),
        sqlite_with_rowid=False,
    )
