from kerflip_api.cli import main

main()
