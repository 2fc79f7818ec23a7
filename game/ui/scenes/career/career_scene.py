"""The career screen: the player's level, the daily tasks and statistics per ghost type."""

from game.career.career import Career
from game.career.profile import GhostRecord
from game.components.ghost import GhostType
from game.components.reward import DailyTaskDefinition
from game.engine.text import _
from game.ui.widgets.list_menu import ListMenu, MenuRow
from game.ui.window import Window


def format_money_and_level(career: Career) -> str:
    """Return the player's money and level as translated text."""
    shop, profile = career.shop, career.profile
    return _(
        "${money}, level {level}",
        money=shop.get_balance(profile),
        level=shop.compute_level(profile),
    )


class CareerScene(ListMenu):
    """A read-only list of the career's statistics."""

    def __init__(self, window: Window) -> None:
        super().__init__(window, _("Career"))
        window.career.store.refresh()

    def get_status_text(self) -> str:
        return format_money_and_level(self.window.career)

    def get_rows(self) -> list[MenuRow]:
        profile, shop = self.window.career.profile, self.window.career.shop
        tasks, level = self.window.rules.table(DailyTaskDefinition), shop.compute_level(profile)
        rows = [
            MenuRow(
                _("Level {level}", level=level),
                _("{xp} / {next} XP", xp=profile.xp, next=shop.compute_required_xp(level + 1)),
                description=_("Each dollar earned is one XP. Levels open better tiers of gear."),
            ),
            MenuRow(_("Contracts finished"), str(profile.contracts)),
        ]
        rows += [
            MenuRow(
                _("Today: {text}", text=_(task.text)),
                _("Done") if progress_count >= task.count else f"{progress_count} / {task.count}",
                description=_(
                    "It pays ${pay} and {pay} XP. New tasks come each day.", pay=task.pay
                ),
            )
            for definition_id, progress_count in profile.tasks.items()
            if (task := tasks.get(definition_id))
        ]
        for definition_id, ghost_type in self.window.rules.table(GhostType).items():
            record = profile.ghosts.get(definition_id, GhostRecord())
            statistics_text = _(
                "Met: {met}\nNamed: {named}\nKilled you: {deaths}", **record.model_dump()
            )
            score = _("named {named} of {met}", named=record.named, met=record.met)
            description = f"{statistics_text}\n\n{_(ghost_type.lore)}"
            rows.append(
                MenuRow(
                    _(ghost_type.name),
                    score if record.met else _("never met"),
                    description=description,
                )
            )
        return rows
