# As `gui-operator record --rows orders.csv` wrote it. Only the first step's timeout was added, for the browser to start.
format: 2
task: Enter an order.
params:
  Customer: Northwind
  City: Lisbon
  Quantity: '3'
  Urgent: 'yes'
  Payment: Prepaid
  Note: Leave at the door
steps:
- left_click: {role: button, name: New order, text: New order}
  before: {title: Demo Orders}
  timeout: 120
- fill: {role: textbox, name: Customer, within: Order details, text: Customer, offset: [257, 1], text_width: 78}
  value: ${Customer}
  before: {title: Demo Orders}
- choose: {role: combobox, name: City, within: Order details, text: City, offset: [281, -2], text_width: 31}
  value: ${City}
  skip_if_empty: true
  before: {title: Demo Orders}
- fill: {role: spinbutton, name: Quantity, within: Order details, text: Quantity, offset: [262, -1], text_width: 69}
  value: ${Quantity}
  skip_if_empty: true
  before: {title: Demo Orders}
- set: {role: checkbox, name: Urgent, within: Order details, text: Urgent}
  value: ${Urgent}
  before: {title: Demo Orders}
- set: {role: radio, name: '${Payment}', within: Payment, text: '${Payment}'}
  skip_if_empty: true
  before: {title: Demo Orders}
- fill: {role: textbox, name: Note, within: Order details, text: Note, offset: [278, -2], text_width: 37}
  value: ${Note}
  before: {title: Demo Orders}
- left_click: {role: button, name: Save, within: Order details, text: Save}
  commit: true
  before: {title: Demo Orders}
  after: {text: Order saved, cleared: true}
recovery:
- press_keys: [esc]
  optional: true
  before: {window: dialog}
  after: {}
- left_click: {role: button, name: Cancel, within: Order details, text: Cancel}
  optional: true
  after: {}
