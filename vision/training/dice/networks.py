"""The networks. They keep to plain convolutions, which run fast on any processor."""

import torch
from torch import Tensor, nn

from fistful_vision.dice import colours, glyphs, shapes
from fistful_vision.dice.labels import GLYPHS, SHAPES
from fistful_vision.dice.pips import CLASSES, CROP
from fistful_vision.dice.readings import COLOURS

from ..common.layers import Residual, head, layer


class DetectorNet(nn.Module):
    """For each 8-pixel square: a score, the way to the nearest top face, and that die's size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 48, 2), Residual(48)
        )
        self.coarse = nn.Sequential(
            layer(48, 64, 2), Residual(64), layer(64, 48), nn.Upsample(scale_factor=2)
        )
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, 4, 1))
        with torch.no_grad():
            self.head[1].bias[0] = -3  # Most squares hold no die.

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(fine + self.coarse(fine))


class PipsNet(nn.Module):
    """For a crop: a logit for each class, then the die's offset and log size."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            layer(3, 32, 2, 4),
            layer(32, 48, 2),
            Residual(48),
            Residual(48),
            layer(48, 96, 2),
            Residual(96),
            layer(96, 128, 2),
            *head(128, 128, CROP // 16, CLASSES + 3),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)


class ShapesNet(nn.Module):
    """For a crop: a logit for each shape, the die's offset and log size, then its maps."""

    def __init__(self) -> None:
        super().__init__()
        layers = PipsNet().layers
        self.fine, self.whole = layers[:4], layers[6:10]
        self.coarse = nn.Sequential(*layers[4:6], Residual(96))
        self.shape = nn.Conv2d(128, len(SHAPES) + 3, 1)
        self.hint = nn.Sequential(nn.Conv2d(128, 96, 1), nn.Upsample(scale_factor=CROP // 8))
        self.down = nn.Sequential(layer(96, 48), nn.Upsample(scale_factor=2))
        self.maps = nn.Sequential(layer(48, 32), nn.Conv2d(32, shapes.MAPS, 1))

    def forward(self, crops: Tensor) -> Tensor:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        whole = self.whole(coarse)
        maps = self.maps(fine + self.down(coarse + self.hint(whole)))
        return torch.cat([self.shape(whole).flatten(1), maps.flatten(1)], 1)


class GlyphsNet(nn.Module):
    """For a numeral: a logit for each glyph and each way up, then its offset and log size."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            layer(3, 32, 2, 4),
            Residual(32),
            layer(32, 64, 2),
            Residual(64),
            Residual(64),
            layer(64, 128, 2),
            Residual(128),
            *head(128, 256, glyphs.SIDE // 8, len(GLYPHS) + glyphs.TURNS + 3),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)


class ColoursNet(nn.Sequential):
    """For a crop: a logit for each colour."""

    def __init__(self) -> None:
        super().__init__(
            layer(3, 32, 2),
            layer(32, 32, 2),
            Residual(32),
            layer(32, 48, 2),
            *head(48, 64, colours.SIDE // 8, len(COLOURS)),
        )
