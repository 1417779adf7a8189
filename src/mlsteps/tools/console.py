"""Output that the commands share."""

import json
from typing import Any


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
