"""What applies, what is wrong and what is sent. It knows neither Django nor any vendor."""
