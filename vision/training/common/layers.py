"""What the networks are built of."""

from torch import Tensor, nn


def layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def head(before: int, width: int, area: int | tuple[int, int], answers: int) -> list[nn.Module]:
    """Turns all of a crop's last maps, of this area, into one row of answers."""
    whole = nn.Conv2d(before, width, area, bias=False)
    return [whole, nn.BatchNorm2d(width), nn.ReLU(inplace=True), nn.Conv2d(width, answers, 1)]


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layer(x)
