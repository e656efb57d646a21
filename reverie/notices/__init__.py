"""What is worth telling on a day, in the person's own words and with a reason. A view of the life."""
