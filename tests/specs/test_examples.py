import json

from dicehall.api.specs import examples
from tests.specs.record_examples import expected_files


def test_each_example_is_in_the_file_of_its_routes_or_message_and_in_no_other():
    files = examples.FOLDER.glob("*/*.json")
    assert {file: list(json.loads(file.read_bytes())) for file in files} == expected_files(), (
        "Run `python -m tests.specs.record_examples NAME`, or delete the file that is left over."
    )
