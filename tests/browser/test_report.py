"""Opens a report in a headless Chromium, and checks what the browser makes of it.

Usage: test_report.py STRAND CHROMIUM
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

NAME = '</td><img src=x onerror="alert(1)"> &amp; Düne'

SCENARIO = f"""
return {{
  duration = 4,
  ground = {{ soil = "beach" }},
  vehicles = {{ {{ name = "car", preset = "hmmwv" }} }},
  scenes = {{
    {{ name = "launch", actions = set("car.throttle", 1), ends = after(1) }},
    {{ name = [[{NAME}]], when = ended("launch"),
      actions = set("car.steering", 1), ends = after(4) }},
  }},
  expect = {{ {{ always = below("car.speed", 2), name = [[{NAME}]] }} }},
}}
"""

# The report allows no script of its own, so a page round it does the measuring.
INSPECTOR = """<!DOCTYPE html><meta charset="utf-8"><pre></pre>
<iframe src="report.html" width="1200"></iframe><iframe src="report.html" width="380"></iframe>
<script>
function inspect(frame) {
  const page = frame.contentDocument, all = (s) => [...page.querySelectorAll(s)];
  const share = (bar) =>
    [bar.offsetLeft, bar.offsetWidth].map((x) => x / bar.parentNode.offsetWidth);
  return {
    headings: all("h2").map((e) => e.textContent),
    cells: all("td").map((e) => e.textContent),
    verdict: page.querySelector(".verdict").textContent,
    pictures: all("img").map((e) => [e.alt, e.naturalWidth, e.naturalHeight]),
    bars: all(".lane i").map(share),
    trails: all(".trail").map((e) => e.getTotalLength()),
    plots: all(".plots svg").map((e) => e.getBoundingClientRect().width),
    labels: all(".plots text").map((e) => e.textContent),
    lost_links: all("a").filter((e) => !page.querySelector(e.hash)).length,
    fetched: frame.contentWindow.performance.getEntriesByType("resource").map((e) => e.name),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  };
}
onload = () => document.querySelector("pre").textContent =
  JSON.stringify([...document.querySelectorAll("iframe")].map(inspect));
</script>"""


def inspect(chromium: str, folder: Path) -> list[dict[str, Any]]:
    (folder / "inspector.html").write_text(INSPECTOR)
    command = [
        chromium,
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--allow-file-access-from-files",
        f"--user-data-dir={folder / 'profile'}",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--dump-dom",
        (folder / "inspector.html").as_uri(),
    ]
    page = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    found = re.search(r"<pre>(.+?)</pre>", page, re.DOTALL)
    assert found, page
    views: list[dict[str, Any]] = json.loads(html.unescape(found[1]))
    return views


def check(view: dict[str, Any]) -> None:
    assert view["headings"] == ["Expectations", "Scenes", "Map", "Channels", "Pictures"]
    assert view["verdict"].startswith("The run failed.") and "car.speed" in view["verdict"]
    assert view["cells"].count(NAME) == 2, view["cells"]
    assert view["pictures"] == [["launch", 160, 90], [NAME, 160, 90]], view["pictures"]
    for bar, expected in zip(view["bars"], [(0, 0.25), (0.25, 0.75)], strict=True):
        assert all(abs(a - b) < 0.01 for a, b in zip(bar, expected, strict=True)), view["bars"]
    assert len(view["trails"]) == 1 and view["trails"][0] > 200, view["trails"]
    assert len(view["plots"]) >= 6 and min(view["plots"]) > 300, view["plots"]
    assert {"time (s)", "speed (m/s)", "sinkage (m)"} <= set(view["labels"])
    assert view["lost_links"] == 0 and view["fetched"] == [] and view["overflow"] == 0


def main() -> None:
    strand, chromium = sys.argv[1:]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "turn.lua").write_text(SCENARIO)
        options = ["--report", str(folder / "report.html"), "--size", "160x90", "--quality", "low"]
        run = subprocess.run(
            [strand, "run", str(folder / "turn.lua"), *options], capture_output=True, check=False
        )
        assert run.returncode == 1, run.stderr
        wide, narrow = inspect(chromium, folder)
        check(wide)
        check(narrow)
    print("The report holds in a wide and in a narrow window.")


if __name__ == "__main__":
    main()
