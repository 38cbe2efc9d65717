"""Refit the discount of later seasons: `python -m benchmarks.value.discount [--data DIR]`."""

from dataclasses import replace
from pathlib import Path

import click

from analytics.value.coefficients import SHIPPED, shipped_value_model
from benchmarks.coefficients import to_json
from benchmarks.options import data_option
from benchmarks.value.trades import fit_discount, judged_trades
from testbed.leagues import recorded_leagues


@click.command()
@data_option
def main(data: Path) -> None:
    """Fit the discount to the recorded dynasty trades, and replace the shipped one."""
    with recorded_leagues(data, "dynasty") as leagues:
        trades = [trade for trade in judged_trades(data, leagues) if trade.kind == "dynasty"]
    discount, error = fit_discount(trades)
    SHIPPED.write_text(to_json(replace(shipped_value_model(), discount=discount)))
    click.echo(f"Wrote {discount} ± {error:.2f}, from {len(trades)} trades, to {SHIPPED}")


if __name__ == "__main__":
    main()
