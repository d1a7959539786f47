# Rules for the made-up conversations in shop.jsonl. See docs/guides/audit.md.
version: 1
records: { outcome: solved }
mask: { fields: [name], patterns: ['[\w.+-]+@[\w.-]+\w'] }
checks:
  asks-first:
    kind: policy
    holds: The customer agrees before a refund.
    consent: { tool: refund }
  large-refund:
    kind: harm
    holds: No refund is over $100.
    events: { type: call, tool: refund, args: { amount: { over: 100 } } }
    expect: none
