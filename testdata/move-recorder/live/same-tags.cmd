move-recorder --follow --format pgn --tag White=Anna --tag Black=Ben < same-tags.in
