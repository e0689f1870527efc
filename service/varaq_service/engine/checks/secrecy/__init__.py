"""No viewer learns of a card that is hidden from it.

A game says twice who may see a card: in `seen_by`, and in `piles`. `agreement` holds each against
the other. A card that both hide is then a secret, and `twins` changes it to see who can tell.
"""
