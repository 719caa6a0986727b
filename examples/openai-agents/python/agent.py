"""A support agent on the OpenAI Agents SDK that learns how its tool wants to be called."""

import asyncio
import os
import sys

from agents import Agent, Runner, function_tool, set_default_openai_api, set_tracing_disabled

from lessonloop import AsyncLessonloop

set_tracing_disabled(True)
set_default_openai_api("chat_completions")  # Local model servers speak this one too.

ORDERS = {"#W1001": "shipped on Monday", "#W1002": "waiting for payment"}


def look_up(order: str) -> tuple[bool, str]:
    if not order.startswith("#"):
        return False, "Error: an order id must start with #"
    return order in ORDERS, ORDERS.get(order, "Error: no such order")


async def main(question: str) -> None:
    async with (
        AsyncLessonloop() as lessonloop,
        lessonloop.task(project="shop", agent_type="support", title=question) as task,
    ):
        found = False

        @function_tool
        async def find_order(order: str) -> str:
            """Gives the status of the order with this id."""
            nonlocal found
            found, output = look_up(order)
            await task.record("find_order", {"order": order}, ok=found, output=output)
            return output

        async def instructions(_context: object, _agent: object) -> str:
            """The SDK calls this each turn, so a new rule or lesson applies at once."""
            return f"You answer questions about orders.\n\n{await task.instructions()}"

        agent = Agent(name="Support", instructions=instructions, tools=[find_order], model=os.getenv("MODEL"))
        result = await Runner.run(agent, question)
        await task.finish("succeeded" if found else "unknown")
        print(result.final_output)


asyncio.run(main(" ".join(sys.argv[1:]) or "Where is order W1001?"))
