"""Files, in and out.

`errors`, `limits`, `decoding`, `tidying`, `attachments`, `archives` and `portraits` know no game.
"""
