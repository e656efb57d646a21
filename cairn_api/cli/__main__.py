from cairn_api.cli import main

main()
