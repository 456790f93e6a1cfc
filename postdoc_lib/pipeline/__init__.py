"""The only place where stages meet: a module for each product."""
