import threading

from wordpilot.engine.files import write_whole


def test_a_file_is_replaced_though_another_program_is_briefly_reading_it(tmp_path):
    """Only Windows refuses this."""
    path = tmp_path / "letter.txt"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        write_whole(path, b"new")
    assert path.read_bytes() == b"new"
