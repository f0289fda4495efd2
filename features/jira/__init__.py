"""Jira drafts. A bridge shows them and follows the ✅; only `serve` talks to Jira.

bridge:  tools ─▶ proposal ─▶ approvals                 telling ─▶ outbox
                     │           │                         ▲
ledger:          jira_calls    drafts ─────────────────────┘
                     │           │
serve:           answering     filing ─▶ fields (adf, wiki) ─▶ client ─▶ Jira
"""
