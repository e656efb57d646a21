import re

from sqlalchemy import Engine, event


def test_a_write_and_a_recall_read_no_table_whole(embedded):
    embedded.observe("Tea. Cake.")
    embedded.recall("tea")
    steps = []

    def explain(connection, cursor, statement, parameters, context, many):
        if not many and statement.startswith(("SELECT", "UPDATE", "DELETE")):
            steps.extend(row[3] for row in cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    event.listen(Engine, "before_cursor_execute", explain)
    try:
        entry = embedded.observe("One. Two. Three. Four. Tea.", source_id="a")
        embedded.recall("tea")
        embedded.forget_cell(entry.cells[0].id)
    finally:
        event.remove(Engine, "before_cursor_execute", explain)

    assert len(steps) > 20
    assert [step for step in steps if re.search(r"^SCAN|\(user_id=\?\)", step) and "memories" not in step] == []
