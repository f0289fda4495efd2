"""Small real repositories."""

import os
import subprocess

from beekeep.owners import open_index, update_index

_ENV = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "HOME": os.devnull}


class Repo:
    def __init__(self, root, *, git=True):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, author="dev"):
        who = ["-c", f"user.name={author}", "-c", f"user.email={author}@example.com"]
        command = ["git", "-C", self.root, *who, *arguments]
        return subprocess.run(command, env=_ENV, check=True, capture_output=True, text=True).stdout

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def append(self, files):
        self.write({name: (self.root / name).read_text() + more for name, more in files.items()})

    def commit(self, message, files=None, author="dev"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", message, author=author)

    def edit(self, message, *names, author="dev"):
        """Commit a change to these files that adds no word to them."""
        self.append(dict.fromkeys(names, "\n"))
        self.commit(message, author=author)

    def open(self, **settings):
        return open_index(self.root, **settings)

    def update(self, **settings):
        return update_index(self.root, **settings)

    def ask(self, method, *arguments, **options):
        with self.open() as index:
            return getattr(index, method)(*arguments, **options)

    def leaves(self, **settings):
        with self.open(**settings) as index:
            return {path: leaf.name for path, leaf in index.tree.leaf_of.items()}


def module(*functions, calls="print"):
    """Write some 100 tokens of Python for each function."""
    body = f"    value = {calls}(value)\n" * (360 // (len(calls) + 20))
    return "\n\n".join(f"def {name}(value):\n{body}    return value\n" for name in functions)


SHOP = {
    "billing/invoice.py": module("create_invoice", "invoice_total", calls="apply_tax"),
    "billing/tax.py": module("apply_tax", "tax_rate"),
    "billing/refund.py": module("issue_refund", "refund_window", calls="send_mail"),
    "mail/sender.py": module("send_mail", "retry_delivery"),
    "mail/templates.py": module("render_template", "load_template"),
    "web/pages/cart.py": module("show_cart", "empty_cart", calls="invoice_total"),
    "web/pages/login.py": module("show_login", "check_password", calls="send_mail"),
    "web/api/orders.py": module("list_orders", "cancel_order", calls="issue_refund"),
    "web/api/stock.py": module("count_stock", "reserve_stock"),
    "README.md": "# Shop\n\nIt sells things.\n",
}
SHOP_BUDGET = 700
