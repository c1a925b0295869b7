"""Drives `entailer mcp` with the official client, which holds each result to its output schema."""

import asyncio
import contextlib
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from mcp import Client, StdioServerParameters

REPOSITORY = Path(__file__).resolve().parents[3]
SKILL = (REPOSITORY / "plugin/skills/formalize/SKILL.md").read_text()
GLOSSES = [{"symbol": "rain", "gloss": "it rains"}, {"symbol": "wet", "gloss": "the road is wet"}]
PONENS = {"premises": ["rain -> wet", "rain"], "conclusion": "wet", "symbols": GLOSSES}
LENS = """cluster: access
boundary: ["**/*.py"]
concepts:
  - concept: member
  - concept: guest
    relationships: [is-not member]
"""


def block(claims):
    return f"```entailer\n{claims}\n```\n"


def names(answer):
    return [finding["name"] for finding in answer["findings"]]


class Server(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        self.outside = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.root = self.outside / "root"
        self.write("a.md", block("cached"))
        self.write("b.md", block("~cached"))

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(
            ["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True
        )

    @contextlib.asynccontextmanager
    async def serving(self, *flags):
        server = StdioServerParameters(
            command=os.environ["ENTAILER"],
            args=["mcp", "--root", str(self.root), *flags],
            env=dict(os.environ),
        )
        async with Client(server) as self.client:
            yield

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        self.assertFalse(result.is_error, result.content)
        self.assertEqual(json.loads(result.content[0].text), result.structured_content)
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        self.assertTrue(result.is_error, result.content)
        return result.content[0].text

    async def test_each_tool_has_an_output_schema_and_a_row_in_the_skill(self):
        async with self.serving():
            tools = (await self.client.list_tools()).tools
        self.assertEqual(len(tools), 19)
        for tool in tools:
            self.assertEqual(tool.output_schema["type"], "object")
            self.assertIn(f"| `{tool.name}` |", SKILL)

    async def test_formulas_get_their_verdicts_with_a_dictionary(self):
        example = json.loads(re.search(r"```json\n(.*?)```", SKILL, re.DOTALL)[1])
        ir = json.loads((REPOSITORY / "fixtures/logic/health-check.json").read_text())
        async with self.serving():
            valid = await self.call("check_validity", **PONENS)
            invalid = await self.call("check_validity", **example)
            clash = await self.call(
                "check_consistency", claims=["rain", "wet", "~rain"], symbols=GLOSSES
            )
            truth = await self.call("classify_formula", formula="rain | ~rain", symbols=GLOSSES[:1])
            gap = await self.call(
                "evaluate_prompt",
                claims=[{"dsl": "rain"}, {"dsl": "rain -> wet", "supplied": True}, {"dsl": "wet"}],
                conclusionIndex=2,
                symbols=GLOSSES,
            )
            argument = await self.call("evaluate_argument", ir=ir)
            proof = await self.call("render_proof", **PONENS, picture="tableau", format="mermaid")
        verdicts = [it["verdict"] for it in [valid, invalid, clash, truth, gap, argument, proof]]
        self.assertEqual(
            verdicts, ["VALID", "INVALID", "INCONSISTENT", "VALID", "GAP", "INCONSISTENT", "VALID"]
        )
        self.assertEqual(valid["symbolDictionary"], GLOSSES)
        self.assertEqual(clash["consistency"]["minimalConflictingSubset"], [0, 2])
        self.assertIn("flowchart", proof["text"])

    async def test_bad_arguments_are_a_tool_error_and_the_server_lives_on(self):
        async with self.serving():
            for change, words in [
                ({"symbols": GLOSSES[:1]}, "a gloss for `wet`"),
                ({"premises": ["rain ->"]}, "premises[0]"),
                ({"premises": 3}, "premises"),
                ({"premise": []}, "unknown field `premise`"),
                ({"conclusion": "(" * 200_000}, "conclusion"),
            ]:
                self.assertIn(words, await self.refusal("check_validity", **PONENS | change))
            self.assertEqual((await self.call("check_validity", **PONENS))["verdict"], "VALID")

    async def test_english_is_read_by_the_grammar_or_handed_back(self):
        async with self.serving():
            read = await self.call(
                "evaluate_text", text="All cats are pets. Tom is a cat. Therefore Tom is a pet."
            )
            one = await self.call("evaluate_sentence", text="Tom is a cat or Tom is not a cat.")
            claim = await self.call("formalize_claim", text="Every cat is a pet.")
            unread = await self.call(
                "evaluate_text", text="Had it but rained, who could say whither we'd have gone?"
            )
        self.assertEqual([read["verdict"], one["verdict"]], ["VALID", "VALID"])
        self.assertEqual(len(claim["symbolDictionary"]), 2)
        self.assertEqual(unread["status"], "formalization needed")
        self.assertNotIn("verdict", unread)
        self.assertIn("claims", unread["schema"]["properties"])

    async def test_smtlib_runs_but_never_touches_a_file(self):
        target = self.outside / "written"
        async with self.serving():
            script = "(declare-const x Int) (assert (> x 2)) (assert (< x 3)) (check-sat)"
            self.assertEqual((await self.call("verify_smtlib", script=script))["status"], "unsat")
            for command in [
                f'(set-option :regular-output-channel "{target}")',
                f'(set-option :diagnostic-output-channel "{target}")',
                f'(set-option :sat.drat.file "{target}")',
                f'(include "{self.root / "a.md"}")',
                f'(|include| "{self.root / "a.md"}")',
                f'(check-sat-using (using-params sat :drat.file "{target}"))',
            ]:
                self.assertIn(
                    "line 2: ", await self.refusal("verify_smtlib", script=f"{script}\n{command}")
                )
        self.assertFalse(target.exists())

    async def test_nothing_outside_the_roots_is_read(self):
        (self.outside / "secret.md").write_text(block("secret & ~secret"))
        (self.outside / "entailer.toml").write_text("not TOML at all")
        (self.root / "out").symlink_to(self.outside)
        async with self.serving():
            for tool, arguments in [
                ("evaluate_repo", {"dir": ".."}),
                ("evaluate_repo", {"dir": "out"}),
                ("evaluate_markdown", {"path": str(self.outside / "secret.md")}),
                ("evaluate_markdown", {"path": "out/secret.md"}),
                ("evaluate_markdown", {"path": "../absent.md"}),
                ("evaluate_domain", {"lens": "../secret.md"}),
                ("evaluate_pull_request", {"baseDir": ".."}),
                ("check_code_claims", {"text": "`a` calls `b`.", "dir": ".."}),
            ]:
                self.assertIn("under the allowed roots", await self.refusal(tool, **arguments))
            self.assertNotIn("secret", json.dumps(await self.call("evaluate_repo")))

    async def test_a_repeated_call_reads_only_what_changed(self):
        # A file that was written just now cannot be told unchanged by its time.
        await asyncio.sleep(0.1)
        async with self.serving():
            first, again = await self.call("evaluate_repo"), await self.call("evaluate_repo")
            proof = await self.call("render_proof", finding=first["findings"][0]["fingerprint"])
            self.write("b.md", block("cached"))
            mended = await self.call("evaluate_repo")
        self.assertEqual([it["filesRead"] for it in [first, again, mended]], [2, 0, 1])
        self.assertEqual([names(again), names(mended)], [["contradiction"], []])
        self.assertIn("b.md:2", proof["text"])

    async def test_pages_add_up_to_the_whole_and_a_stale_cursor_is_refused(self):
        self.write("many.md", block("\n".join(f"p{n}\n~p{n}" for n in range(60))))
        async with self.serving():
            pages = [await self.call("evaluate_repo")]
            while cursor := pages[-1]["page"].get("nextCursor"):
                pages.append(await self.call("evaluate_repo", cursor=cursor))
            self.write("many.md", "")
            refusal = await self.refusal("evaluate_repo", cursor=pages[0]["page"]["nextCursor"])
        self.assertEqual(len({it["fingerprint"] for page in pages for it in page["findings"]}), 61)
        self.assertLess(max(len(json.dumps(page)) for page in pages), 30_000)
        self.assertIn("start again", refusal)

    async def test_translations_are_judged_and_saved_only_with_leave(self):
        self.write("a.md", "The gate stays shut on Sundays.")
        self.write("b.md", "Come through the open gate on Sundays!")
        for flags in [[], ["--write-lock"]]:
            async with self.serving(*flags):
                [group] = (await self.call("next_groups"))["groups"]
                for sentence, formula in zip(group["sentences"], ["~ajar", "ajar"], strict=True):
                    translation = {
                        "key": sentence["key"],
                        "claims": [{"formula": formula, "quote": "gate", "role": "holds"}],
                        "symbols": [{"name": "ajar", "gloss": "the gate is open on Sundays"}],
                    }
                    answer = await self.call(
                        "submit_translations", model="test", translations=[translation]
                    )
                self.assertEqual((await self.call("next_groups"))["groups"], [])
            self.assertEqual(answer["verdict"], "INCONSISTENT")
            self.assertEqual(answer["findings"][0]["grade"], "model")
            self.assertEqual(answer["isSaved"], bool(flags))
            self.assertEqual((self.root / "entailer.lock").exists(), bool(flags))

    async def test_the_tools_for_trees(self):
        self.write("app.py", "def load():\n    parse()\n\ndef parse():\n    member_guest = 1\n")
        self.write("lens.yaml", LENS)
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "Start")
        self.write("c.md", block("fresh\n~fresh"))
        async with self.serving():
            files = await self.call("enumerate_repo_docs")
            text = await self.call("evaluate_markdown", text=block("x > 3\nx < 2"))
            change = await self.call("evaluate_pull_request", base="HEAD", gate="introduced")
            leaks = await self.call("evaluate_domain", lens="lens.yaml")
            code = await self.call(
                "check_code_claims", text="`load` calls `parse`. `parse` calls `load`."
            )
            supposed = await self.call("what_if", without=["b.md:2"], edits=[{"path": "c.md"}])
            after = await self.call("evaluate_repo")
        self.assertEqual([it["uri"] for it in files["files"]], ["a.md", "b.md", "c.md"])
        self.assertEqual(text["verdict"], "INCONSISTENT")
        self.assertEqual([change["delta"]["introduced"], change["delta"]["preExisting"]], [1, 1])
        self.assertEqual(names(leaks), ["concept-fusion"])
        self.assertEqual([it["status"] for it in code["codeClaims"]], ["SUPPORTED", "CONTRADICTED"])
        self.assertEqual([supposed["verdict"], len(after["findings"])], ["NO_ISSUE_FOUND", 2])


if __name__ == "__main__":
    unittest.main()
