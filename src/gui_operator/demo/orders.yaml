format: 2
task: Enter an order.
params: {Customer: Northwind, City: Lisbon, Quantity: 3, Urgent: yes, Payment: Prepaid, Note: Leave at the door}
steps:
- left_click: {role: button, name: New order, text: New order}
  before: {title: Demo Orders}
  timeout: 60
- fill: {role: textbox, name: Customer}
  value: ${Customer}
- choose: {role: combobox, name: City}
  value: ${City}
- fill: {role: spinbutton, name: Quantity}
  value: ${Quantity}
- set: {role: checkbox, name: Urgent}
  value: ${Urgent}
- set: {role: radio, name: '${Payment}'}
- fill: {role: textbox, name: Note}
  value: ${Note}
- left_click: {role: button, name: Save}
  commit: true
  after: {text: Order saved, cleared: true}
recovery:
- left_click: {role: button, name: Cancel}
  optional: true
  after: {}
