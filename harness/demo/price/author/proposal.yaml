version: 1
outcome: feature
name: peak-price
summary: >-
  From 17:00 to 20:00, while the price is above 0.40, every room's target is 2 degrees lower, but is not lowered below 16 °C.
examples:
  - given: It is 18:00, and the price is 0.45.
    result: The living room's target is 19 °C in place of 21, and the bedroom's is 16 °C in place of 17.
  - given: It is 18:00, and the price is exactly 0.40.
    result: Nothing changes.
  - given: It turns 20:00, and the price is still 0.45.
    result: The usual targets come back.
openCases:
  - case: No price has come yet, or the last one is more than two hours old.
    choice: The rooms have their usual targets.
  - case: You have set a room's temperature by hand.
    choice: Your setting is not lowered.
  - case: A target is below 16 °C already, as it is while you are away.
    choice: It stays as it is, and is not raised to 16.
  - case: A room is close to freezing.
    choice: Frost protection works as before.
