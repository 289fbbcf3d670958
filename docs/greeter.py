#!/usr/bin/env python3
"""A bot that answers each tell with where it stands, until it is told "goodbye".

    python3 greeter.py acdream play --server HOST:9000 --account NAME
"""
import json
import subprocess
import sys

client = subprocess.Popen(
    sys.argv[1:] + ["--headless", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)


def send(line):
    print(line, file=client.stdin, flush=True)


for event in map(json.loads, client.stdout):
    if event["event"] in ("entered_world", "teleported"):
        cell = event["cell"]
        send("Send me a tell, and I will say where I am.")
    elif event["event"] == "chat" and event["kind"] == "tell" and "sender" in event:
        send(f"/tell {event['sender']}, I am in cell {cell}.")
        if event["text"] == "goodbye":
            send("/logout")

sys.exit(client.wait())
