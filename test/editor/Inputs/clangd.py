"""Opens a file in clangd, and prints what an editor would show.

That is each diagnostic, the completions at each `/*complete*/`, and the hover
of the name after each `/*hover*/`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


class Clangd:
    def __init__(self):
        self.process = subprocess.Popen(
            ["clangd", "--log=error", "--sync", "--limit-results=0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def send(self, method, params, **extra):
        body = json.dumps(
            {"jsonrpc": "2.0", "method": method, "params": params, **extra}
        ).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait(self, key, value):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if message.get(key) == value:
                return message

    def ask(self, method, params):
        self.send(method, params, id=method)
        return self.wait("id", method)["result"]


def find_marks(text, mark):
    for line, code in enumerate(text.splitlines()):
        for match in re.finditer(re.escape(f"/*{mark}*/"), code):
            column = match.start() if mark == "complete" else match.end()
            yield {"line": line, "character": column}


path = Path(sys.argv[1]).absolute()
text = path.read_text()
document = {"uri": path.as_uri()}
clangd = Clangd()
clangd.ask("initialize", {"rootUri": path.parent.as_uri(), "capabilities": {}})
opened = {**document, "languageId": "cpp", "version": 1, "text": text}
clangd.send("textDocument/didOpen", {"textDocument": opened})

found = clangd.wait("method", "textDocument/publishDiagnostics")["params"]
print(len(found["diagnostics"]), "diagnostics")
for it in found["diagnostics"]:
    print(f"line {it['range']['start']['line'] + 1}: [{it.get('code')}]", it["message"])

for position in find_marks(text, "complete"):
    where = {"textDocument": document, "position": position}
    items = clangd.ask("textDocument/completion", where)["items"]
    for item in sorted(items, key=lambda it: it["filterText"]):
        comment = " ".join(item.get("documentation", {"value": ""})["value"].split())
        print(f"completion {item['filterText']}: {comment}")
        for edit in item.get("additionalTextEdits", []):
            print("inserts", edit["newText"].strip())
for position in find_marks(text, "hover"):
    hover = clangd.ask(
        "textDocument/hover", {"textDocument": document, "position": position}
    )
    print("hover", *hover["contents"]["value"].split())

clangd.ask("shutdown", None)
clangd.send("exit", None)
clangd.process.wait()
