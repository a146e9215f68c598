"""The card networks."""

import torch
from torch import Tensor, nn

from fistful_vision.cards import classifier, detector

from ..common.layers import Residual, head, layer


def _up(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(layer(before, after, kernel=1), nn.Upsample(scale_factor=2))


class DetectorNet(nn.Module):
    """For each 4-pixel square: is a corner here, and where are the rest of its card's?"""

    channels = 3

    def __init__(self) -> None:
        super().__init__()
        self.by4 = nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2))
        self.by8 = nn.Sequential(layer(32, 64, 2), Residual(64), Residual(64))
        self.by16 = nn.Sequential(layer(64, 96, 2), Residual(96), Residual(96))
        self.by32 = nn.Sequential(
            layer(96, 128, 2), *(Residual(128) for _ in range(3)), _up(128, 96)
        )
        self.to8 = nn.Sequential(Residual(96), Residual(96), _up(96, 64))
        self.to4 = nn.Sequential(Residual(64), _up(64, 32))
        self.head = nn.Sequential(layer(32, 40), nn.Conv2d(40, 2 * detector.MAPS + 1, 1))
        with torch.no_grad():
            self.head[1].bias[detector.SCORE :: detector.MAPS] = -4  # Most squares hold no corner.

    def forward(self, pictures: Tensor) -> Tensor:
        by4 = self.by4(pictures)
        by8 = self.by8(by4)
        by16 = self.by16(by8)
        return self.head(by4 + self.to4(by8 + self.to8(by16 + self.by32(by16))))


class ClassifierNet(nn.Module):
    """For a crop: what it shows, its rank and suit, and where its card's corners really are."""

    channels = 4

    def __init__(self, window: classifier.Window) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            layer(self.channels, 32, 2, 4),
            layer(32, 48, 2),
            Residual(48),
            layer(48, 96, 2),
            Residual(96),
            Residual(96),
            layer(96, 128, 2),
            Residual(128),
            *head(128, 192, (window.rows // 16, window.columns // 16), classifier.IN_SIGHT + 1),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)
