"""Menus. They make actions, and leave the work to the controllers."""
