format: 2
task: Enter an order for ${Customer}.
params:
  Customer: Maria
  City: York
  Date: '2026-03-04'
  Rush: 'yes'
  Invoice: 'yes'
  Payment: Prepaid
  Note: ''
steps:
- left_click: {role: button, name: Got it}
  optional: true
  after: {}
- fill: {role: textbox, name: Customer, within: New order, text: Customer, offset: [130, 0], text_width: 76}
  value: ${Customer}
  before: {title: Orders}
- fill: {role: textbox, name: Date}
  value: ${Date}
  written_as: DD/MM/YYYY
- choose: {role: combobox, name: City}
  value: ${City}
- set: {role: checkbox, name: Rush, text: Rush}
  value: ${Rush}
- set: {role: checkbox, name: Invoice, text: Invoice}
  value: ${Invoice}
- set: {role: radio, name: '${Payment}', text: '${Payment}'}
  skip_if_empty: true
- fill: {role: textbox, name: Note}
  value: ${Note}
  skip_if_empty: true
- left_click: {role: button, name: Save, text: Save}
  commit: true
  after: {text: Order saved, cleared: true}
- read: {name: Number}
  into: Order number
recovery:
- left_click: {role: button, name: Reset}
  optional: true
  after: {}
