version: 1
outcome: feature
name: nobody-home
summary: >-
  Once nobody has been home for half an hour, no room is heated to more than 17 °C. The usual targets come back as soon as someone does.
examples:
  - given: Everyone leaves at 08:00.
    result: The living room's target falls from 21 to 17 °C at 08:30. The utility room stays at 10 °C.
  - given: You go out for twenty minutes.
    result: Nothing changes.
  - given: Someone comes home at 17:00.
    result: The living room's target is 21 °C again at once.
openCases:
  - case: Where do the phones report?
    choice: I assumed the topic presence/anyone, with messages such as {"state":"not_home"}. Correct that if it is wrong.
  - case: The topic has said nothing yet, or says something else.
    choice: The house counts as occupied until it says not_home. Other words are ignored.
  - case: The phones stop reporting while you are out.
    choice: After twelve hours of silence, the usual targets come back.
  - case: You set a temperature by hand while you are out, to warm a room for your return.
    choice: Your setting wins.
  - case: The controller restarts.
    choice: The half hour starts again.
  - case: A room is close to freezing.
    choice: Frost protection works as before.
