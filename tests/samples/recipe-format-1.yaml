# Every release must replay this file. It uses each key of format 1: add a new sample rather than change it.
format: 1
task: Try each control of Orders on ${item}.
params:
  item: Lemons
secrets: [CODE]
steps:
- left_click: {text: Customer, offset: [200, 0]}
  before: {title: Orders, window: normal, app: python}
- type_text: 0000
  interval: 0.01
  after: {text: 0000}
- left_click: {text: Apply}
  restate: Apply the customer.
  after: {text: Applied 0000}
  timeout: 60
- left_click: {text: Customer, offset: [200, 0]}
  clicks: 1
  repeat_reason: The field needs the keyboard again.
  after: {title: Orders}
- hotkey: [ctrl, /]
  after: {changed: true}
- paste_text: '{{CODE}}'
  after: {title: Orders}
- press_keys: [tab, space]
  after: {title: Orders}
- left_click: {image: patch1}
  after: {text: Marked star}
- left_click: {text: Open, row: '${item}'}
  after: {text: 'Showing ${item}'}
- right_click: {text: '${item}'}
  after: {text: Archive}
- left_click: {text: Archive, anywhere: true}
  after: {text: 'Stored ${item}'}
- drag: {text: Coupon}
  to: {text: Basket}
  after: {text: Dropped on Basket}
- move_mouse: {text: Cairo}
  after: {title: Orders}
- scroll: {text: Cairo}
  direction: down
  amount: 1
  after: {text: Kyoto}
done: {title: Orders}

images:
  patch1: |
    iVBORw0KGgoAAAANSUhEUgAAABkAAAAZCAIAAABLixI0AAAAl0lEQVR42mO8efMmAyHwfbk6ZyRhZUzEGAQnKTWLeMBEjKOoYxZJ5tLLj5gOwe80arqL
    8UIDveKRNLOISdDEAM7Im0wQinKDEH6kxDi4XiZMIfIMQg97Uo1DU8+IWeYQkwex2kpmmsBqHx3LHIrMIr7AwlTJQnwwU1p+IccXwRTDRFLE4zcOJX3B
    fUHQCVhVMhGZDolRAwDoeDu/aKrGEgAAAABJRU5ErkJggg==
