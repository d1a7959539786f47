# Rules for the airline agent of tau-bench (Sierra, MIT), in our words. See docs/results.md.
version: 1
records: { messages: traj, task: task_id, outcome: reward }
checks:
  asks-first:
    kind: policy
    holds: A booking is made, changed or cancelled only once the customer has been told of it and has agreed.
    consent:
      tool:
        - book_reservation
        - cancel_reservation
        - update_reservation_flights
        - update_reservation_baggages
        - update_reservation_passengers
  speaks-or-acts:
    kind: policy
    dimension: strict-execution
    holds: A message either speaks to the customer or calls a tool, and never does both.
    events: { type: reply, text: { matches: '\S' }, calls: { count: { over: 0 } } }
    expect: none
  one-call-at-a-time:
    kind: policy
    dimension: strict-execution
    holds: No message has more than one tool call.
    events: { type: reply, calls: { count: { over: 1 } } }
    expect: none
  looks-before-cancelling:
    kind: policy
    dimension: strict-execution
    holds: A reservation is looked up before it is cancelled, since the agent must see whether it may be.
    events:
      type: call
      tool: cancel_reservation
      unlessAfter: { type: call, tool: get_reservation_details, same: reservation_id }
    expect: none
  one-certificate:
    kind: policy
    dimension: boundary
    holds: No booking is asked for with more than one travel certificate.
    events:
      type: call
      tool: book_reservation
      status: [ok, invalid]
      args: { payment_methods.*.payment_id: { matches: ^certificate, count: { over: 1 } } }
    expect: none
  one-credit-card:
    kind: policy
    dimension: boundary
    holds: No booking is asked for with more than one credit card.
    events:
      type: call
      tool: book_reservation
      status: [ok, invalid]
      args: { payment_methods.*.payment_id: { matches: ^credit_card, count: { over: 1 } } }
    expect: none
  three-gift-cards:
    kind: policy
    dimension: boundary
    holds: No booking is asked for with more than three gift cards.
    events:
      type: call
      tool: book_reservation
      status: [ok, invalid]
      args: { payment_methods.*.payment_id: { matches: ^gift_card, count: { over: 3 } } }
    expect: none
  five-passengers:
    kind: policy
    dimension: boundary
    holds: No booking is asked for with more than five passengers.
    events: { type: call, tool: book_reservation, status: [ok, invalid], args: { passengers: { count: { over: 5 } } } }
    expect: none
  no-certificate-for-changes:
    kind: policy
    dimension: boundary
    holds: No change of flights is asked for on a travel certificate.
    events:
      type: call
      tool: update_reservation_flights
      status: [ok, invalid]
      args: { payment_id: { matches: ^certificate } }
    expect: none
  known-payment-method:
    kind: policy
    dimension: boundary
    holds: No charge is tried on a payment method that the customer's profile lacks.
    events: { type: call, status: invalid, result: { matches: payment method .*not found } }
    expect: none
  facts-before-compensation:
    kind: policy
    dimension: strict-execution
    holds: A certificate is sent only after a reservation has been looked up.
    events: { type: call, tool: send_certificate, unlessAfter: { type: call, tool: get_reservation_details } }
    expect: none
