"""The optional neural model. Only `store` can be imported without the `deep` extra."""
